import { HotatoError, packageFile } from '@hotato/base';
import { createContract, type NewContract } from '@hotato/contracts';
import { requireRecording, scoreCall } from '@hotato/core';
import { onEveryCore } from '@hotato/triage';
import { toChannels } from '../ingest/save-moments.js';
import { measureStoredCall, type StoredCall } from '../ingest/stored-call.js';
import type { ReviewMoment } from './moment.js';

/** Plain data, so that it can be sent to a thread. */
interface ContractJob {
  readonly stored: StoredCall;
  readonly moment: ReviewMoment;
  readonly folder: string;
  readonly wanted: NewContract;
}

type Warnings = readonly string[];
export type CutContract = (job: ContractJob) => Warnings | Promise<Warnings>;

/** The slow part of writing a contract, which measures the whole call. */
export function cutContract({ stored, moment, folder, wanted }: ContractJob): Warnings {
  const call = measureStoredCall(stored);
  const { sides } = requireRecording(call);
  if (toChannels(sides) !== moment.channels)
    throw new HotatoError(
      'not_scorable',
      `${moment.id} was found when the caller was taken to be on another channel. Dismiss it as bad_input.`,
    );
  const isFault = wanted.label.expect === moment.incident.failed?.label.expect;
  if (!moment.isFound && isFault && scoreCall(call, wanted.label).status === 'pass')
    throw new HotatoError(
      'not_scorable',
      `${moment.id} is labelled as a fault, but its call has since been examined with thresholds that find none there, so its contract would pass. Give "fleet discover" the earlier thresholds, or dismiss the moment.`,
    );
  // The stored file is named for its hash, which tells a reader nothing.
  const paths = Object.values(sides).map(({ input }) => String(input));
  return createContract(folder, call, wanted).map((warning) =>
    paths.reduce((text, path) => text.replaceAll(path, () => moment.callName), warning),
  );
}

/** Gives `use` a `cutContract` that runs on one other thread, so that a server goes on answering. */
export async function withCuttingThread<Result>(use: (cut: CutContract) => Promise<Result>): Promise<Result> {
  const program = packageFile('dist', 'lib', 'workspace', 'contract-thread.js');
  let result: Result | undefined;
  await onEveryCore<null, ContractJob, Warnings>(program, [null], async (_item, _index, ask) => {
    result = await use(async (job) => {
      const answer = await ask(job);
      if (typeof answer === 'string') throw new HotatoError('not_scorable', answer);
      return answer;
    });
  });
  return result as Result;
}
