import {
  createReadStream,
  createWriteStream,
  mkdtempSync,
  openSync,
  type ReadStream,
  readdirSync,
  rmSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import { addAbortSignal, type Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ReadableStream as WebStream } from 'node:stream/web';
import { HotatoError, paragraphs, scratchFolder, withForwardSlashes, writeFile } from '@hotato/base';
import { PARTS } from '@hotato/contracts';
import { DEFAULT_CLIPPING, peekDurationSec } from '@hotato/core';
import pLimit from 'p-limit';
import { listUnblankedCalls } from '../../privacy/redactions.js';
import { type CutContract, withCuttingThread } from '../../review/cut-contract.js';
import {
  isExpectation,
  listMoments,
  MOST_MOMENTS,
  type ReviewMoment,
  toContractId,
  writeContract,
} from '../../review/index.js';
import type { Store } from '../../store/index.js';
import { requireCall } from '../call/clip.js';
import { HttpRefusal } from '../refusal.js';
import type { AppContext, Visit } from '../view.js';
import { FOLDER, toCommand } from './contracts.js';
import { findMomentOr404 } from './moments.js';

/** Each download holds a thread, and a whole call in memory. */
const inTurn = pLimit(2);

/** No file with a name is left by the time that the answer starts, since nobody may ever read it. */
export async function sendContracts(c: AppContext): Promise<Response> {
  const { visit } = c.var;
  const { signal, method } = c.req.raw;
  const moments = await chooseMoments(visit);
  const headers = { 'Content-Type': 'application/zip', 'Content-Disposition': `attachment; filename="${FOLDER}.zip"` };
  if (method === 'HEAD') return c.body(null, 200, headers);
  const scratch = mkdtempSync(join(scratchFolder(), '.hotato-'));
  try {
    const problems = await inTurn(writeAll, visit.store, moments, join(scratch, FOLDER), signal);
    if (signal.aborted) return c.body(null, 204);
    const account = paragraphs(...problems, `The command that writes contracts is: ${toCommand(visit)}`);
    if (problems.length === moments.length) throw new HttpRefusal(409, account);
    if (problems.length > 0) writeFile(join(scratch, 'left-out.txt'), `${account}\n`);
    const { bytes, size } = await zipFolder(scratch);
    // A browser that has left is no error.
    addAbortSignal(signal, bytes).on('error', () => {});
    return c.body(WebStream.from(bytes) as ReadableStream, 200, { ...headers, 'Content-Length': String(size) });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Says which were left out, and why. */
const writeAll = (store: Store, moments: ReviewMoment[], out: string, signal: AbortSignal): Promise<string[]> =>
  withCuttingThread(async (cut) => {
    const problems: string[] = [];
    for (const moment of moments) {
      if (signal.aborted) break;
      const problem = await writeUnlessPersonal(store, moment, out, cut);
      if (problem) problems.push(`${toContractId(moment)} (${moment.id}) was left out. ${problem}`);
    }
    return problems;
  });

async function chooseMoments(visit: Visit): Promise<ReviewMoment[]> {
  const { store, query } = visit;
  if (query.moment) return [await findMomentOr404(store, query.moment)];
  const filter = { status: 'labelled', agent: query.agent, release: query.release } as const;
  const { moments, next } = await listMoments(store, filter, { limit: MOST_MOMENTS });
  if (next)
    throw new HttpRefusal(
      400,
      `A download holds at most ${MOST_MOMENTS} moments. Choose an agent or a release, or run: ${toCommand(visit)}`,
    );
  const labelled = moments.filter(({ decision }) => isExpectation(decision));
  if (labelled.length > 0) return labelled;
  throw new HttpRefusal(
    404,
    'No moment is labelled yield, hold or respond yet, so there is no contract. Label one under Review.',
  );
}

/** A contract's audio cannot be muted without changing its verdict, and this server gives out none that should be. */
async function writeUnlessPersonal(
  store: Store,
  moment: ReviewMoment,
  out: string,
  cut: CutContract,
): Promise<string | undefined> {
  try {
    if ((await listUnblankedCalls(store)).includes(moment.callId))
      return 'A redaction of its call was cut short. Run that "fleet redact" again.';
    const { folder } = await writeContract(store, moment, { out }, cut);
    const { muted } = await requireCall(store, moment.callId);
    const clipStartSec = Math.max(0, (moment.incident.failed?.label.at ?? 0) - DEFAULT_CLIPPING.preSec);
    const clipEndSec = clipStartSec + peekDurationSec(join(folder, PARTS.audio));
    if (muted.every(({ start }) => start >= clipEndSec)) return undefined;
    rmSync(folder, { recursive: true });
    return 'Its clip or its lead-in may hold personal data that these pages mute. Only the command writes it.';
  } catch (error) {
    if (error instanceof HotatoError || error instanceof HttpRefusal) return error.message;
    throw error;
  }
}

/** Packs all that is in `folder`. The zip is open when it is given, so the folder can be removed at once. */
async function zipFolder(folder: string): Promise<{ bytes: ReadStream; size: number }> {
  const { ZipFile } = await import('yazl');
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  zip.on('error', (error) => output.destroy(error));
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort())
    if (statSync(join(folder, name)).isFile()) zip.addFile(join(folder, name), withForwardSlashes(name));
  zip.end();
  const path = join(folder, 'all.zip');
  await pipeline(output, createWriteStream(path));
  return { bytes: createReadStream(path, { fd: openSync(path, 'r') }), size: statSync(path).size };
}
