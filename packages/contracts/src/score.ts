import { join } from 'node:path';
import { exists, HotatoError } from '@hotato/base';
import { readEvidence } from '@hotato/conversation';
import {
  type Call,
  createFixture,
  DEFAULT_WITHIN_SEC,
  type Result,
  requireRecording,
  scoreFixture,
} from '@hotato/core';
import { quoteUpdate } from './commands.js';
import { type Contract, loadContractCall, PARTS } from './contract.js';

/** The verdict on a contract's timing, whatever the state of its seal. */
export function scoreContract(contract: Contract): Result {
  const { id, title, label } = contract;
  return withBoundWarning(
    contract.folder,
    scoreFixture(createFixture({ id, title, label, tags: [] }, () => openWithTrace(contract))),
  );
}

/** A trace only shows why an answer was slow, so one that cannot be read must not change the verdict. */
function openWithTrace(contract: Contract): Call {
  const call = loadContractCall(contract);
  const path = join(contract.folder, PARTS.trace);
  if (contract.label.expect !== 'respond' || !exists(path)) return call;
  const { onset_sec, source_onset_sec } = contract.document.value.event;
  try {
    const { trace } = readEvidence({ trace: path });
    // Nothing says whether it counts from the start of the clip, or of the call that the clip was cut from.
    return { ...call, trace: trace && { ...trace, hasOwnClock: (source_onset_sec ?? onset_sec) !== onset_sec } };
  } catch (error) {
    if (!(error instanceof HotatoError)) throw error;
    const recording = requireRecording(call);
    return { ...call, recording: { ...recording, warnings: [...recording.warnings, error.message] } };
  }
}

/** A null bound is sealed, and other readers honour it, so it is kept. It must not hide a slow stop in silence. */
function withBoundWarning(folder: string, result: Result): Result {
  const { score } = result;
  if (score.status !== 'pass' || score.label.within !== null) return result;
  const { secondsToYield } = score.moment;
  if (secondsToYield === null || secondsToYield <= DEFAULT_WITHIN_SEC) return result;
  const warning = `This passes only because the contract has no bound on the time to yield. Give it one with ${quoteUpdate(folder, '--max-time-to-yield SECONDS')} (the default is ${DEFAULT_WITHIN_SEC} s).`;
  return withWarning(result, warning);
}

export const withWarning = (result: Result, warning: string | undefined): Result =>
  warning ? { ...result, score: { ...result.score, warnings: [...result.score.warnings, warning] } } : result;
