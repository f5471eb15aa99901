import { splitSpelling } from '../inspect/inspection.js';
import { findMember, lookUp, reconcile, resolve, unknown } from './look-up.js';
import type { CallSite } from './outline.js';
import { findCallSites, nameCallee, type ParsedSource } from './parse.js';
import type { SettingInSource, SourceReader } from './sighting.js';

/** What earlier releases called each setting. */
const OLDER: Readonly<Record<string, readonly string[]>> = {
  'MinWordsUserTurnStartStrategy.min_words': ['MinWordsInterruptionStrategy.min_words'],
  'SpeechTimeoutUserTurnStopStrategy.user_speech_timeout': ['TranscriptionUserTurnStopStrategy.timeout'],
};

/** The classes that take each of these as their `params`, and use its defaults without one. */
const HOLDERS: Readonly<Record<string, RegExp>> = {
  VADParams: /^\w+V(AD|ad)Analyzer$/,
  SmartTurnParams: /^\w*SmartTurnAnalyzer\w*$/,
};

const STRATEGY = /^[A-Z]\w*(UserTurnStart|UserTurnStop|Interruption)Strategy$/;

export const pipecat: SourceReader = {
  read(source, { path }) {
    const [first, ...others] = [path, ...(OLDER[path] ?? [])].flatMap((name) => listSites(source, name));
    const spelling = splitSpelling(path);
    const site = first
      ? reconcile(source, [first, ...others])
      : { name: path, spelling, found: unknown(`is not in this file, which makes no ${spelling.constructor}`) };
    const write = source.writes.find(({ owner, name }) => name === spelling.kwarg && !/^(self|this)$/.test(owner));
    return write ? { ...site, found: unknown(`may be changed on line ${source.findLine(write.at)}`) } : site;
  },
  listStrategies: (source) => listCallees(source, STRATEGY),
};

const listCallees = (source: ParsedSource, pattern?: RegExp): string[] =>
  [...new Set(source.calls.map((call) => nameCallee(source, call)))].filter((name) => pattern?.test(name));

function listSites(source: ParsedSource, name: string): (SettingInSource & { readonly call: CallSite })[] {
  const spelling = splitSpelling(name);
  const maker = spelling.constructor;
  const made = findCallSites(source, [maker]).map((call) => ({
    call,
    found: lookUp(source, call.options(), [spelling.kwarg]),
  }));
  const held = findCallSites(source, listCallees(source, HOLDERS[maker]))
    .filter((call) => !isGiven(source, call, maker))
    .map((call) => ({ call, found: lookUp(source, call.options(), ['params', spelling.kwarg]) }));
  return [...made, ...held].map((site) => ({ ...site, name, spelling }));
}

/** Whether a holder's `params` are made in this file, where they are read in their own right. */
function isGiven(source: ParsedSource, holder: CallSite, maker: string): boolean {
  const options = resolve(source, holder.options());
  const params = 'members' in options ? findMember(source, options.members, 'params') : undefined;
  const value = params && 'kind' in params ? resolve(source, params) : undefined;
  return value !== undefined && 'callee' in value && nameCallee(source, value) === maker;
}
