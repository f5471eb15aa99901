import { resolve } from 'node:path';
import { exists, HotatoError } from '@hotato/base';
import { folderFor } from '@hotato/contracts';
import {
  checkId,
  DEFAULT_CLIPPING,
  EXPECTATIONS,
  type Expectation,
  type Label,
  type PinOptions,
  relabel,
} from '@hotato/core';
import { findUnaltered, readStoredCall } from '../ingest/stored-call.js';
import { change, checkName, type Decision, type Store } from '../store/index.js';
import { type CutContract, cutContract } from './cut-contract.js';
import { recordReview } from './history.js';
import { type ReviewMoment, requireMoment } from './moment.js';

export interface ContractOptions extends Partial<PinOptions> {
  /** The folder of contracts. */
  readonly out: string;
  readonly id?: string;
  readonly title?: string;
  readonly rationale?: string;
  /** In place of the bounds that the moment was judged by. */
  readonly bounds?: Pick<Label, 'within' | 'maxTalkOver'>;
  /** Replaces a contract of the same id. */
  readonly force?: boolean;
}

export interface WrittenContract {
  readonly folder: string;
  readonly warnings: readonly string[];
}

const REDACTED =
  'Its call has been redacted, so the clip or the lead-in may lack words that a replay needs. Listen to them first.';

export const isExpectation = (decision: Decision | null): decision is Expectation =>
  EXPECTATIONS.some((each) => each === decision);

export const toContractId = ({ kind, id }: ReviewMoment): string => id.replace(/^m-(.{10})[^-]*/, `${kind}-$1`);

/** Writes the contract of a labelled moment, and changes nothing in the store. A note may quote a caller, so it stays out. */
export async function writeContract(
  store: Store,
  moment: ReviewMoment,
  options: ContractOptions,
  cut: CutContract = cutContract,
): Promise<WrittenContract> {
  const { decision, incident, reviewer } = moment;
  if (!incident.failed)
    throw new HotatoError(
      'not_scorable',
      `${moment.id} cannot be pinned, since no turn of the caller's sets off this ${moment.kind}.`,
    );
  if (!isExpectation(decision))
    throw new HotatoError(
      'usage_error',
      `${moment.id} needs a label to become a contract. Label it ${moment.choices.filter(isExpectation).join(' or ')}.`,
    );
  const { id = toContractId(moment), title = id, out, force, bounds, rationale } = options;
  checkId(id);
  const folder = folderFor(id, out);
  if (!force && exists(folder))
    throw new HotatoError('file_exists', `${folder} already exists. Choose another name, or replace it with --force.`);

  const {
    preSec = DEFAULT_CLIPPING.preSec,
    postSec = DEFAULT_CLIPPING.postSec,
    clip = true,
    leadIn = true,
    turn,
  } = options;
  const wanted = {
    ...{ id, title, rationale, reviewer: reviewer ?? undefined, preSec, postSec, clip, leadIn, turn },
    label: relabel(incident.failed.label, { ...bounds, expect: decision }),
    momentId: moment.id,
  };
  const warnings = await cut({ stored: await readStoredCall(store, moment.callId), moment, folder, wanted });
  return { folder, warnings: (await findUnaltered(store, moment.callId)) ? warnings : [...warnings, REDACTED] };
}

/** Writes the contract of a labelled moment, and records where it is. */
export async function pinLabelled(
  store: Store,
  id: string,
  options: ContractOptions & { readonly reviewer: string },
): Promise<WrittenContract> {
  const reviewer = checkName('a reviewer', options.reviewer);
  const moment = await requireMoment(store, id);
  const written = await writeContract(store, moment, options);
  await recordContract(store, moment, written.folder, reviewer);
  return written;
}

/** If the label has changed since `moment` was read, the contract is recorded as stale. */
export const recordContract = (
  outer: Store,
  { id, decision }: ReviewMoment,
  folder: string,
  reviewer: string,
): Promise<void> =>
  change(outer, async (store) => {
    await requireMoment(store, id);
    await store.db
      .updateTable('moments')
      .set({ contract: resolve(folder), contractDecision: decision })
      .where('workspace', '=', store.workspace)
      .where('id', '=', id)
      .execute();
    await recordReview(store, id, { reviewer, action: 'contract', decision });
  });
