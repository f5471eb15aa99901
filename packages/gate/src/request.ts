import { HotatoError, suggest } from '@hotato/core';
import { DEFAULT_SUITE, foldersOf, type SuiteRequest } from './suite.js';

const SUITE = '--hotato-suite';
const SCENARIOS = '--hotato-suite-scenarios';
const AUDIO = '--hotato-suite-audio';
const CONTRACTS = '--hotato-suite-contracts';
const RESULTS = '--hotato-suite-results';
const FLAGS = [SUITE, SCENARIOS, AUDIO, CONTRACTS, RESULTS];

/** It has a suite, contracts, or both. */
export interface GateRequest {
  readonly suite?: SuiteRequest;
  /** A folder of contracts. */
  readonly contracts?: string;
  /** Where to write a results file. */
  readonly results?: string;
}

export const isGateFlag = (arg: string): boolean => /^--hotato/i.test(arg);

/** What flags or the environment ask for, if anything. A flag beats its variable. */
export function readRequest(args: readonly string[], env: NodeJS.ProcessEnv): GateRequest | undefined {
  const flags = new Map(args.filter(isGateFlag).map(parseFlag));
  const switchedOff = /^(|0|false)$/.test(env.HOTATO_SUITE ?? '');
  const fromEnv = switchedOff ? undefined : env.HOTATO_SUITE?.replace(/^(1|true)$/, '');
  const name = flags.get(SUITE) ?? fromEnv;
  const scenarios = flags.get(SCENARIOS) ?? (env.HOTATO_SUITE_SCENARIOS || undefined);
  const audio = flags.get(AUDIO) ?? (env.HOTATO_SUITE_AUDIO || undefined);
  const folders = foldersOf(scenarios, audio, `${SCENARIOS}=DIR and ${AUDIO}=DIR`);
  const contracts = flags.get(CONTRACTS) ?? (env.HOTATO_SUITE_CONTRACTS || undefined);
  const results = flags.get(RESULTS) ?? (env.HOTATO_SUITE_RESULTS || undefined);
  // The user's own contracts take the place of the bundled battery, unless a suite is asked for by name.
  if (!folders && !name && contracts) return { contracts, results };
  if (name !== undefined || folders) return { suite: { name: name || DEFAULT_SUITE, folders }, contracts, results };
  if (!flags.has(RESULTS)) return undefined;
  throw new HotatoError('usage_error', `${RESULTS} has no suite to report on. Add ${SUITE} or ${CONTRACTS}=DIR.`);
}

/** Jest accepts any flag that has a value, so a misspelt one would otherwise skip the gate. */
function parseFlag(arg: string): [string, string] {
  const [flag = '', ...rest] = arg.split('=');
  const value = rest.join('=');
  if (!FLAGS.includes(flag))
    throw new HotatoError('usage_error', `${flag} is not a hotato flag. ${suggest(flag, FLAGS)}`);
  if (flag !== SUITE && value === '')
    throw new HotatoError(
      'usage_error',
      `${flag} needs its ${flag === RESULTS ? 'file' : 'folder'} after "=": ${flag}=${flag === RESULTS ? 'FILE' : 'DIR'}.`,
    );
  return [flag, value];
}
