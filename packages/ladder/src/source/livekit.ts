import type { Setting } from '@hotato/core';
import type { Language } from '../inspect/inspection.js';
import { spellLiveKit } from '../stacks/livekit-spellings.js';
import { lookUp, namesOption, reconcile, unknown } from './look-up.js';
import type { CallSite } from './outline.js';
import { findCallSites, nameCallee, type ParsedSource } from './parse.js';
import type { SettingInSource, SourceReader } from './sighting.js';

type Site = SettingInSource & { readonly call: CallSite };

/** The last two are from before version 1. */
const SESSIONS = ['AgentSession', 'VoicePipelineAgent', 'VoiceAssistant'];
/** An agent's own options beat its session's, and a session can be changed as it runs. */
const OVERRIDERS = ['Agent', 'AgentTask', 'super', '__init__', 'updateOptions', 'update_options'];
/** A class of the user's may hand its options on to `Agent`, and `Agent.create` makes one. */
const MAKER = /^([A-Z]\w*|create)$/;
const OPTIONS_OWNER = /options|turn_?handling|interruption|endpointing/i;

export const livekit: SourceReader = {
  read(source, setting) {
    const [first, ...others] = findCallSites(source, SESSIONS).map((call) => readSession(source, call, setting));
    const site = first ? reconcile(source, [first, ...others]) : readOptionsAlone(source, setting);
    const overrideAt = findOverride(source, setting);
    if (overrideAt === undefined) return site;
    return { ...site, found: unknown(`may be changed on line ${source.findLine(overrideAt)}`) };
  },
};

function readSession(source: ParsedSource, call: CallSite, setting: Setting): Site {
  const { language } = source;
  const { current, older, oldest } = spellLiveKit(setting, language);
  const session = nameCallee(source, call);
  const readAs = (kwarg: string, spelling = { constructor: session, kwarg }): Site => ({
    call,
    spelling,
    name: nameSpelling(spelling, language),
    found: lookUp(source, call.options(), kwarg.split('.')),
  });
  if (session !== 'AgentSession') return readAs(oldest ?? older?.split('.').at(-1) ?? current.path);
  const now = readAs(current.path, current.spelling);
  if (!older) return now;
  const line = source.findLine(call.at);
  const before = readAs(older);
  if (language === 'javascript') {
    const site = now.found.state === 'unset' && before.found.state !== 'unset' ? before : now;
    const stray = older.replace('voiceOptions.', '');
    const note = `${stray} does nothing among the options of the session on line ${line}. Use ${current.path}.`;
    return namesOption(source, call, stray) ? { ...site, note } : site;
  }
  // Python ignores every older argument once it is given `turn_handling`, so a change must keep to the file's style.
  if (!namesOption(source, call, 'turn_handling')) return now.found.state === 'unset' ? before : now;
  const note = `${older} does nothing, since the session on line ${line} is also given turn_handling.`;
  return namesOption(source, call, older) ? { ...now, note } : now;
}

const nameSpelling = (spelling: Site['spelling'], language: Language): string =>
  language === 'python' ? `${spelling.constructor}.${spelling.kwarg}` : spelling.kwarg;

/** For a module that holds the options, and leaves it to another to make the session. */
function readOptionsAlone(source: ParsedSource, setting: Setting): SettingInSource {
  const { spelling } = spellLiveKit(setting, source.language).current;
  const name = nameSpelling(spelling, source.language);
  const [first, ...others] = findCallSites(source, [spelling.constructor]).map((call) => ({
    call,
    found: lookUp(source, call.options(), [spelling.kwarg]),
  }));
  const site = first && reconcile(source, [first, ...others]);
  if (site && site.found.state !== 'unset') return { ...site, name, spelling };
  return { name, spelling, found: unknown('may be set in another file, since this one makes no AgentSession') };
}

function findOverride(source: ParsedSource, setting: Setting): number | undefined {
  const { current, older } = spellLiveKit(setting, source.language);
  const paths = [current.path, older, older?.split('.').at(-1)].flatMap((path) => (path ? [path.split('.')] : []));
  const makers = source.calls
    .filter((each) => MAKER.test(each.callee) && listKeys(each).some((key) => paths.some(([first]) => key === first)))
    .map((each) => nameCallee(source, each))
    .filter((name) => !SESSIONS.includes(name));
  const call = findCallSites(source, [...OVERRIDERS, ...new Set(makers)]).find((each) =>
    paths.some(
      (keys) => namesOption(source, each, keys[0] ?? '') && lookUp(source, each.options(), keys).state !== 'unset',
    ),
  );
  const keys = paths.flat();
  return (call ?? source.writes.find(({ owner, name }) => keys.includes(name) && OPTIONS_OWNER.test(owner)))?.at;
}

function listKeys(call: CallSite): (string | undefined)[] {
  const options = call.options();
  return 'members' in options ? options.members.map(({ key }) => key) : [];
}
