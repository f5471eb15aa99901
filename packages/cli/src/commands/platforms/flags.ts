import { numberBetween, quoteCommand, suggest, wholeNumberBetween } from '@hotato/base';
import { PLATFORMS } from '@hotato/core';
import type { GivenAccess } from '@hotato/platforms';
import type { Platform } from '@hotato/schema';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { toNumberParser } from '../../flags/option.js';

export interface PullFlags extends GivenAccess {
  readonly stack: Platform;
  readonly since?: number;
  readonly limit?: number;
  readonly agentId?: string;
  readonly callId?: readonly string[];
  readonly allowMono?: boolean;
  readonly callerChannel?: 0 | 1;
  readonly maxMb: number;
}

export const DEFAULT_SINCE = '7d';
const UNIT_SEC: Readonly<Record<string, number>> = { m: 60, h: 3600, d: 86_400, w: 604_800 };

/** Seconds since 1970. */
export function parseSince(text: string): number {
  const now = Date.now() / 1000;
  const [, count, unit = ''] = /^(\d+(?:\.\d+)?)([mhdw])$/.exec(text) ?? [];
  const isDate = /^\d{4}-\d\d-\d\d(T[\d:.]+(Z|[+-]\d\d:\d\d))?$/.test(text);
  const since = isDate ? Date.parse(text) / 1000 : now - Number(count) * Number(UNIT_SEC[unit]);
  if (since < now) return Math.max(0, Math.floor(since));
  throw new InvalidArgumentError(
    'It must be in the past: a time ago, such as 90m, 12h, 7d or 2w, or a date, such as 2026-03-01.',
  );
}

/** An empty value is what a shell makes of an unset variable, and must not widen a pull to every call. */
export function parseId(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It is empty. Give an id, or leave the flag out.');
  return text.trim();
}

function parsePlatform(name: string): string {
  if (PLATFORMS.some((platform) => platform === name)) return name;
  throw new InvalidArgumentError(
    ['livekit', 'pipecat'].includes(name)
      ? `With it you record calls yourself: ${quoteCommand(`setup --stack ${name}`)} shows how.`
      : suggest(name, PLATFORMS),
  );
}

export const stackOption = (help = 'the platform'): Option =>
  new Option('--stack <name>', help).choices(PLATFORMS).argParser(parsePlatform);

export const addAccessFlags = (
  command: Command,
  keyHelp = "the platform's private API key (default: the stored one, or else a variable such as VAPI_API_KEY)",
): Command =>
  command
    .optionsGroup('Platform flags:')
    .option('--api-key <key>', keyHelp)
    .option('--account-sid <sid>', 'on Twilio, the account SID; give the auth token as the API key')
    .option('--base-url <url>', "the address of the platform's API, for another region")
    .optionsGroup('');

export const addDownloadFlags = (command: Command): Command =>
  addAccessFlags(command)
    .optionsGroup('Platform flags:')
    .option('--allow-mono', 'also take recordings that are one mix of both parties')
    .option(
      '--max-mb <n>',
      'the largest recording to download, in megabytes',
      toNumberParser(numberBetween(0.01, 4000)),
      1000,
    )
    .optionsGroup('');

export const addSavingFlags = (command: Command): Command =>
  addDownloadFlags(command).option(
    '--caller-channel <n>',
    "the caller's channel, where neither the platform nor the transcript shows it",
    toNumberParser({ ...wholeNumberBetween(0, 1), wanted: '0 or 1' }),
  );

export const addSelectionFlags = (command: Command): Command =>
  command
    .option('--since <when>', `how far back to go, such as 12h or 2026-03-01 (default: ${DEFAULT_SINCE})`, parseSince)
    .option('--limit <n>', 'only the newest calls (default: all)', toNumberParser(wholeNumberBetween(1, 1_000_000)))
    .option('--agent-id <id>', "only this agent's calls; Synthflow and Cartesia need it", parseId)
    .addOption(
      new Option('--call-id <id>', 'only this call; repeatable')
        .argParser((id, earlier: string[] = []) => [...earlier, parseId(id)])
        .conflicts(['since', 'limit', 'agentId']),
    );
