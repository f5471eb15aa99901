import { HEADER } from '@hotato/report';
import {
  countMoments,
  labelMoment,
  noteMoment,
  ReviewConflict,
  type ReviewMoment,
  undoLabel,
  undoNote,
} from '../../review/index.js';
import { DECISIONS, type Decision, type Store } from '../../store/index.js';
import { readBody } from '../input.js';
import { HttpRefusal } from '../refusal.js';
import { requireReviewer } from '../reviewer.js';
import type { App, AppContext } from '../view.js';
import { findMomentOr404, readMomentFilter, toMomentJson, withNotes } from './moments.js';

type Body = Readonly<Record<string, unknown>>;
type Write = (store: Store, id: string, reviewer: string, body: Body) => Promise<ReviewMoment>;

const WRITES: Readonly<Record<string, Write>> = {
  decision: (store, id, reviewer, body) =>
    labelMoment(store, id, { reviewer, decision: readDecision(body), version: readVersion(body) }),
  note: (store, id, reviewer, body) => noteMoment(store, id, { reviewer, note: readNote(body) }),
  undo(store, id, reviewer, body) {
    const { what = 'decision' } = body;
    if (what === 'note') return undoNote(store, id, { reviewer });
    if (what === 'decision') return undoLabel(store, id, { reviewer, version: readVersion(body) });
    throw refuse('what', '"decision" or "note"');
  },
};

export function addWrites(app: App): void {
  for (const [name, write] of Object.entries(WRITES)) app.post(`/review/:id/${name}`, (c) => answerWrite(c, write));
}

/** The counts are for the filters in the address. */
async function answerWrite(c: AppContext, write: Write): Promise<Response> {
  const { visit } = c.var;
  const { store } = visit;
  const [filter, reviewer] = [readMomentFilter(visit), requireReviewer(visit)];
  const { id } = await findMomentOr404(store, c.req.param('id') as string);
  try {
    const moment = await write(store, id, reviewer, await readBody(c));
    return c.json({
      ...HEADER,
      ok: true,
      ...(await withNotes(store, moment)),
      counts: await countMoments(store, filter),
    });
  } catch (error) {
    if (!(error instanceof ReviewConflict)) throw error;
    return c.json(
      { ...HEADER, ok: false, status: 409, message: error.message, moment: toMomentJson(error.moment) },
      409,
    );
  }
}

const refuse = (name: string, wanted: string): HttpRefusal =>
  new HttpRefusal(400, `"${name}" in the body must be ${wanted}.`);

function readDecision({ decision }: Body): Decision | null {
  const known = decision === null ? null : DECISIONS.find((each) => each === decision);
  if (known !== undefined) return known;
  throw refuse('decision', `one of ${DECISIONS.join(', ')}, or null to reopen the moment`);
}

function readVersion({ version }: Body): number | undefined {
  if (version === undefined || Number.isSafeInteger(version)) return version as number | undefined;
  throw refuse('version', 'the whole number that the moment had when it was read');
}

function readNote({ note }: Body): string {
  if (typeof note === 'string') return note;
  throw refuse('note', 'text');
}
