import { cutToFlagName, HotatoError, isMisspeltChoice, quoteRefused, suggest } from '@hotato/base';
import { TIERS, type Tier } from '@hotato/findings';
import { DEFAULT_SUITE, LIVE_SETTINGS, type LiveRequest, pairFolders, readLiveRequest, type Suite } from '@hotato/run';

const SUITE = '--hotato-suite';
const SCENARIOS = '--hotato-suite-scenarios';
const AUDIO = '--hotato-suite-audio';
const CONTRACTS = '--hotato-suite-contracts';
const TRUSTED_KEYS = '--hotato-suite-trusted-keys';
const RESULTS = '--hotato-suite-results';
const MIN_EVIDENCE = '--hotato-suite-min-evidence';
const LIVE = '--hotato-suite-live';
const toGateFlag = (setting: string): string => `${SUITE}-${setting}`;
const toVariable = (flag: string): string => flag.slice(2).replaceAll('-', '_').toUpperCase();
/** What each flag's value is called. A switch has none. */
const VALUES: Readonly<Record<string, string | undefined>> = {
  [SCENARIOS]: 'DIR',
  [AUDIO]: 'DIR',
  [CONTRACTS]: 'DIR',
  [TRUSTED_KEYS]: 'DIR',
  [RESULTS]: 'FILE',
  [MIN_EVIDENCE]: 'TIER',
  ...Object.fromEntries(
    Object.entries(LIVE_SETTINGS).map(([name, { value }]) => [toGateFlag(name), value?.toUpperCase()]),
  ),
};
const FLAGS = [SUITE, ...Object.keys(VALUES)];
/** The flags that say what is checked. */
const CHOOSERS = [SUITE, SCENARIOS, AUDIO, CONTRACTS];
/** The variables that name an agent, and what each takes. */
const AGENT_VARIABLES: Readonly<Record<string, string>> = {
  HOTATO_SUITE_AGENT_URL: 'the address of the agent',
  HOTATO_SUITE_CONFIG: 'the path of the config',
  HOTATO_SUITE_LIVE: 'the value 1',
};

/** It has a suite, contracts, or both. */
export interface GateRequest {
  readonly suite?: Suite;
  /** A folder of contracts. */
  readonly contracts?: string;
  /** A folder of public keys, one of which must have signed each contract. */
  readonly trustedKeys?: string;
  /** Where to write a results file. */
  readonly results?: string;
  readonly minEvidence?: Tier;
  /** Set if they are to be replayed against an agent. */
  readonly live?: LiveRequest;
}

export const isGateFlag = (arg: string): boolean => /^--hotato/i.test(arg);

/** What flags or the environment ask for, if anything. A flag beats its variable. */
export function readRequest(args: readonly string[], env: NodeJS.ProcessEnv): GateRequest | undefined {
  const flags = readFlags(args);
  refuseMisspeltVariables(env, flags);
  const switchedOff = /^(|0|false)$/.test(env.HOTATO_SUITE ?? '');
  const fromEnv = switchedOff ? undefined : env.HOTATO_SUITE?.replace(/^(1|true)$/, '');
  const name = flags.get(SUITE) ?? fromEnv;
  const given = (flag: string): string | undefined => flags.get(flag) ?? (env[toVariable(flag)] || undefined);
  const folders = pairFolders(given(SCENARIOS), given(AUDIO), `${SCENARIOS}=DIR and ${AUDIO}=DIR`);
  const [contracts, results] = [given(CONTRACTS), given(RESULTS)];
  // An empty variable is kept, and refused later: it must not switch the check off.
  const trustedKeys = flags.get(TRUSTED_KEYS) ?? env[toVariable(TRUSTED_KEYS)];
  if (flags.has(TRUSTED_KEYS) && contracts === undefined)
    throw new HotatoError('usage_error', `${TRUSTED_KEYS} has no contracts to check. Add ${CONTRACTS}=DIR.`);
  // A message names a setting as the user gave it.
  const spell = (flag: string): string => (!flags.has(flag) && given(flag) !== undefined ? toVariable(flag) : flag);
  const isLiveOn = readSwitch(given(LIVE), spell(LIVE));
  const readText = (flag: string): string | undefined =>
    flag === LIVE ? (isLiveOn ? 'true' : undefined) : given(flag);
  const namesAgent = [LIVE, toGateFlag('config'), toGateFlag('agent-url')].some((flag) => readText(flag)?.trim());
  if (!namesAgent && (name ?? folders ?? contracts) !== undefined) refuseEmptyAgent(env);
  const live = readLiveRequest(
    (setting) => readText(toGateFlag(setting)),
    (setting) => spell(toGateFlag(setting)),
  );
  const minEvidence = readTier(given(MIN_EVIDENCE), spell(MIN_EVIDENCE));
  // The user's own contracts take the place of the bundled battery, unless a suite is asked for by name.
  if (!folders && !name && contracts) return { contracts, trustedKeys, results, minEvidence, live };
  if (name !== undefined || folders || live)
    return { suite: { name: name || DEFAULT_SUITE, folders }, contracts, trustedKeys, results, minEvidence, live };
  const idle = [RESULTS, MIN_EVIDENCE].find((flag) => flags.has(flag));
  if (idle === undefined) return undefined;
  throw new HotatoError('usage_error', `${idle} has no suite to report on. Add ${SUITE} or ${CONTRACTS}=DIR.`);
}

/** Of two values only the last would be kept, so the suite or the folder that was named first would go unchecked. */
function readFlags(args: readonly string[]): Map<string, string> {
  const given = args.filter(isGateFlag).map(parseFlag);
  const flags = new Map(given);
  const [repeated] = given.find(([flag, value]) => CHOOSERS.includes(flag) && value && flags.get(flag) !== value) ?? [];
  if (repeated === undefined) return flags;
  throw new HotatoError('usage_error', `${repeated} takes one value, and was given two. Run the tests once for each.`);
}

/**
 * A misspelt variable would skip the gate, or score stored recordings in place of calling the agent. One that is like
 * none of hotato's, or whose setting is given anyway, is the user's own.
 */
function refuseMisspeltVariables(env: NodeJS.ProcessEnv, flags: ReadonlyMap<string, string>): void {
  const known = FLAGS.map(toVariable);
  const strays = Object.keys(env).filter(
    (name) => name.startsWith('HOTATO_SUITE') && env[name] && !known.includes(name),
  );
  for (const stray of strays) {
    const alike = FLAGS.filter((flag) => looksLike(stray, toVariable(flag)));
    const [meant] = alike.map(toVariable);
    if (meant && !alike.some((flag) => flags.has(flag) || env[toVariable(flag)]))
      throw new HotatoError(
        'usage_error',
        `${stray} is not a variable of hotato's. Did you mean "${meant}"? If it is your own, rename it.`,
      );
  }
}

/** Whether it is within two letters of the variable, or has one of the words that follow `HOTATO_SUITE_` in that. */
function looksLike(name: string, variable: string): boolean {
  const words = variable.split('_').slice(2);
  return (
    isMisspeltChoice(name, [variable.toLowerCase()]) || words.some((word) => name.includes(word.replace(/S$/, '')))
  );
}

function readTier(text: string | undefined, name: string): Tier | undefined {
  const tier = TIERS.find((each) => each === text);
  if (tier || text === undefined) return tier;
  throw new HotatoError('usage_error', `${name} is ${quoteRefused(text, TIERS)}. Make it one of ${TIERS.join(', ')}.`);
}

/** Stock Jest rejects a flag that has no value, so the switch takes one too. */
function readSwitch(text: string | undefined, name: string): boolean {
  if (text === undefined || /^(0|false)$/.test(text)) return false;
  if (/^(|1|true)$/.test(text)) return true;
  throw new HotatoError(
    'usage_error',
    `${name} takes true or false. To name a file, use ${toGateFlag('config')}=FILE.`,
  );
}

function refuseEmptyAgent(env: NodeJS.ProcessEnv): void {
  const empty = Object.keys(AGENT_VARIABLES).find((variable) => env[variable]?.trim() === '');
  if (empty === undefined) return;
  throw new HotatoError(
    'missing_input',
    `${empty} is set but empty, as from a secret that is missing. Give it ${AGENT_VARIABLES[empty]} or, to score stored recordings, unset it.`,
  );
}

/** Read apart from the rest, so that a fault there leaves no earlier run's file. */
export const findResultsFile = (args: readonly string[], env: NodeJS.ProcessEnv): string | undefined =>
  args.findLast((arg) => arg.startsWith(`${RESULTS}=`))?.slice(RESULTS.length + 1) || env.HOTATO_SUITE_RESULTS;

/** Jest accepts any flag that has a value, so a misspelt one would otherwise skip the gate. */
function parseFlag(arg: string): [string, string] {
  const [flag = '', ...rest] = arg.split('=');
  const value = rest.join('=');
  if (!FLAGS.includes(flag)) {
    const name = cutToFlagName(arg, FLAGS);
    throw new HotatoError('usage_error', `${name} is not a hotato flag. ${suggest(name, FLAGS)}`);
  }
  if (VALUES[flag] && value === '')
    throw new HotatoError('usage_error', `${flag} needs its value after "=": ${flag}=${VALUES[flag]}.`);
  return [flag, value];
}
