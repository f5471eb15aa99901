import { resolveThresholds } from '@hotato/core';
import type { CallFile } from '@hotato/triage';
import { type CallRow, change, type Store } from '../store/index.js';
import { attempt } from './identify.js';
import type { Assignment } from './reassign.js';
import { saveCallAgain } from './save-call.js';
import { findUnaltered, locateStoredCall, readStoredEvidence } from './stored-call.js';
import { type Examine, examineEach } from './threads.js';

/** What is left out stays as each call was last examined. */
interface DiscoverOptions extends Partial<Omit<CallFile, 'input'>> {
  readonly actor: string;
  readonly onProgress?: (done: number, total: number) => void;
}

/** An `altered` call has been redacted or deleted, and a blank in it would be taken for dead air. */
type Rediscovered = { readonly callId: string } & (
  | { readonly status: 'examined'; readonly call: CallRow }
  | { readonly status: 'altered' }
  | { readonly status: 'unreadable'; readonly reason: string }
);

export async function listCallIds({ db, workspace }: Store, { agent, release, origin }: Assignment): Promise<string[]> {
  let query = db.selectFrom('calls').select('id').where('workspace', '=', workspace).where('agent', '=', agent);
  if (release !== undefined) query = query.where('release', '=', release);
  if (origin !== undefined) query = query.where('origin', '=', origin);
  return (await query.orderBy('id').execute()).map(({ id }) => id);
}

/** Examines stored calls again, from their stored audio. Every moment keeps its id and its decision. */
export function rediscover(
  store: Store,
  callIds: readonly string[],
  options: DiscoverOptions,
): Promise<Rediscovered[]> {
  resolveThresholds(options.thresholds);
  return examineEach(callIds, (id, examine) => examineAgain(store, id, options, examine), options.onProgress);
}

async function examineAgain(
  store: Store,
  callId: string,
  options: DiscoverOptions,
  examine: Examine,
): Promise<Rediscovered> {
  const call = await findUnaltered(store, callId);
  if (!call) return { callId, status: 'altered' };
  const stored = attempt(() => locateStoredCall(store, call));
  if (typeof stored === 'string') return { callId, status: 'unreadable', reason: stored };
  const { callerChannel, agentChannel } =
    (options.callerChannel ?? options.agentChannel) === undefined ? stored : options;
  const file = {
    input: stored.input,
    stack: options.stack ?? stored.stack,
    callerChannel,
    agentChannel,
    thresholds: { ...stored.thresholds, ...options.thresholds },
  };
  const examined = await examine({ file, evidence: await readStoredEvidence(store, callId) });
  if (typeof examined === 'string') return { callId, status: 'unreadable', reason: examined };
  return change(store, async (store) => {
    const before = await findUnaltered(store, callId);
    if (!before) return { callId, status: 'altered' };
    return { callId, status: 'examined', call: await saveCallAgain(store, before, examined, options.actor) };
  });
}
