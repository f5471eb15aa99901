import { join } from 'node:path';
import { decodeText, HotatoError, paragraphs, quoteCommand, reportProgress } from '@hotato/base';
import { resolveThresholds } from '@hotato/core';
import {
  isSaved,
  type Pull,
  type PullRequest,
  pullCalls,
  resolveAccess,
  type SavedCall,
  VENDORS,
} from '@hotato/platforms';
import { renderPull, toPullJson } from '@hotato/report';
import type { Outcome } from '../../command.js';
import { OUTPUT_FOLDER, type TriageFlags } from '../triage/shared.js';
import { DEFAULT_SINCE, type PullFlags, parseSince } from './flags.js';

const MAX_INPUT_MB = 128;

/** Pulls into the platform's folder under an output folder, which git is told to ignore: it holds callers' voices. */
export const pullUnder = (out: string, flags: PullFlags): Promise<Pull> =>
  pullInto({ folder: join(out, 'calls', flags.stack), isIgnored: true }, flags);

/** For `pull` and `capture`, whose --out is the folder of calls itself. */
export const pullTo = (folder: string | undefined, flags: PullFlags): Promise<Pull> =>
  folder === undefined ? pullUnder(OUTPUT_FOLDER, flags) : pullInto({ folder }, flags);

export const FOLDER_HELP = `where to save calls (default: ${OUTPUT_FOLDER}/calls/STACK)`;

function pullInto(place: Pick<PullRequest, 'folder' | 'isIgnored'>, flags: PullFlags): Promise<Pull> {
  const { stack, since = parseSince(DEFAULT_SINCE), callId } = flags;
  return pullCalls(resolveAccess(VENDORS[stack], flags), {
    ...flags,
    ...place,
    since,
    callIds: callId,
    onProgress: (done, total) => reportProgress(`Pulling: ${done} of ${total}`),
  });
}

/** The recording of a command that works on one. */
export function requireOneCall({ calls }: Pull): SavedCall {
  const [call, another] = calls;
  if (!call || another)
    throw new HotatoError(
      'usage_error',
      `The call has ${calls.length} recordings: ${calls.map(({ id }) => id).join(', ')}. Choose one with ${quoteCommand('capture --stack STACK --call-id ID')}.`,
    );
  if (isSaved(call)) return call;
  throw new HotatoError('backend_unavailable', `Could not pull ${call.id}. ${call.reason}`);
}

/** Puts what was pulled in front of what was found in it. */
export function afterPull<T extends Outcome>(pulled: Pull, outcome: T): T {
  return {
    ...outcome,
    text: () => paragraphs(renderPull(pulled), outcome.text()),
    json: () => ({ ...outcome.json(), exit_code: outcome.exitCode, pull: toPullJson(pulled) }),
  };
}

export async function readStandardInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > MAX_INPUT_MB * 2 ** 20)
      throw new HotatoError(
        'input_too_large',
        `Standard input is over the limit of ${MAX_INPUT_MB} MB. Check what is piped in.`,
      );
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks), 'standard input');
}

export type ExaminingFlags = Omit<TriageFlags, keyof PullFlags>;

/** Saved audio has the caller on channel 0 and names its own stack. A wrong threshold is refused before any download. */
export function toExaminingFlags<T extends Pick<TriageFlags, 'threshold'>>(
  flags: T,
): Omit<T, 'stack' | 'callerChannel'> & { stack: 'generic' } {
  resolveThresholds(flags.threshold);
  return { ...flags, stack: 'generic', callerChannel: undefined };
}
