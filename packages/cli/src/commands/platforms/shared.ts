import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeText, HotatoError, type Platform, resolveThresholds, writeFile } from '@hotato/core';
import { isSaved, type Pull, pullCalls, resolveAccess, type SavedCall, VENDORS } from '@hotato/platforms';
import { paragraphs, renderPull, toPullJson } from '@hotato/report';
import type { Outcome } from '../../command.js';
import type { TriageFlags } from '../triage/shared.js';
import { DEFAULT_SINCE, type PullFlags, parseSince } from './flags.js';

const MAX_INPUT_MB = 128;

/** Pulls into the platform's folder under an output folder, which git is told to ignore: it holds callers' voices. */
export async function pullUnder(out: string, flags: PullFlags): Promise<Pull> {
  const folder = callsFolderOf(out, flags.stack);
  const pulled = await pullInto(folder, flags);
  const ignore = join(dirname(folder), '.gitignore');
  if (existsSync(folder) && !existsSync(ignore)) writeFile(ignore, '*\n');
  return pulled;
}

const callsFolderOf = (out: string, platform: Platform): string => join(out, 'calls', platform);

export async function pullInto(folder: string, flags: PullFlags): Promise<Pull> {
  const { stack, since = parseSince(DEFAULT_SINCE), limit, agentId, callId, allowMono, callerChannel, maxMb } = flags;
  const show = (line: string): unknown => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${line}`);
  try {
    return await pullCalls(resolveAccess(VENDORS[stack], flags), {
      ...{ folder, since, limit, agentId, callIds: callId, allowMono, callerChannel, maxMb },
      onProgress: (done, total) => show(`Pulling: ${done} of ${total}`),
    });
  } finally {
    show('');
  }
}

/** The recording of a command that works on one. */
export function onlyCallOf({ calls }: Pull): SavedCall {
  const [call, another] = calls;
  if (!call || another)
    throw new HotatoError(
      'usage_error',
      `The call has ${calls.length} recordings: ${calls.map(({ id }) => id).join(', ')}. Give one to "hotato capture" as --call-id.`,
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
export function examiningFlagsOf<T extends Pick<TriageFlags, 'threshold'>>(
  flags: T,
): Omit<T, 'stack' | 'callerChannel'> & { stack: 'generic' } {
  resolveThresholds(flags.threshold);
  return { ...flags, stack: 'generic', callerChannel: undefined };
}
