import { existsSync } from 'node:fs';
import { loadCall } from '@hotato/api';
import { HotatoError } from '@hotato/base';
import { loadSuite, loadTest } from '@hotato/conversation';
import type { Call, FixtureFolders } from '@hotato/core';
import type { Source } from '@hotato/run';
import type { Faults } from './errors.js';
import { readInput, readPath, readPaths, refuseEmpty } from './inputs.js';
import { findAgentInput, hasLiveInput, LIVE_INPUTS, SCENARIO_INPUTS } from './live.js';
import { withHearing } from './speech.js';

/** An input that names something to check. */
export interface SourceInput {
  readonly input: string;
  /** Further inputs that it reads, which mean nothing without a source that does. */
  readonly options: readonly string[];
  /** Undefined for `results`, which were checked elsewhere. */
  toSource?(): Source;
  /** Set where its evidence is all in the repository, so that the base can be checked too. */
  listPaths?(): readonly string[];
}

const EVIDENCE_INPUTS = ['audio', 'transcript', 'trace', 'state'];

const CONTRACTS: SourceInput = {
  input: 'contracts',
  options: ['trusted-keys', ...LIVE_INPUTS],
  toSource: () => ({ kind: 'contracts', roots: listRoots() }),
  listPaths: listRoots,
};

const SOURCES: readonly SourceInput[] = [
  CONTRACTS,
  {
    input: 'scenarios',
    options: ['audio', ...LIVE_INPUTS],
    toSource: () => ({ kind: 'fixtures', name: 'scenarios', folders: readFolders() }),
    listPaths: () => Object.values(readFolders()),
  },
  { input: 'bundled-suite', options: LIVE_INPUTS, toSource: readBundledSuite },
  {
    input: 'suite',
    options: ['trusted-keys', ...SCENARIO_INPUTS],
    toSource: () => ({
      kind: 'tests',
      names: [readInput('agent')],
      tests: readPaths('suite').flatMap((path) => loadSuite(path).tests),
    }),
  },
  {
    input: 'test',
    options: ['trusted-keys', ...EVIDENCE_INPUTS, ...SCENARIO_INPUTS],
    toSource: () => ({
      kind: 'tests',
      tests: readPaths('test').map((path) => loadTest(path)),
      call: loadEvidence(),
      names: [...EVIDENCE_INPUTS, 'agent'].map(readInput),
    }),
  },
  { input: 'results', options: [] },
];

export function chooseSources(): SourceInput[] {
  for (const input of ['config', 'agent-url'])
    refuseEmpty(input, 'stored evidence would be checked in place of the agent');
  const named = SOURCES.filter(({ input }) => readInput(input));
  const chosen = named.length > 0 ? named : [CONTRACTS];
  const listReaders = (option: string): SourceInput[] => SOURCES.filter(({ options }) => options.includes(option));
  const idle = SOURCES.flatMap(({ options }) => options).find(
    (option) => readInput(option) && !listReaders(option).some((source) => chosen.includes(source)),
  );
  if (idle === undefined) return chosen;
  const needed = listReaders(idle).map(({ input }) => `"${input}"`);
  throw new HotatoError('missing_input', `"${idle}" would not be used. Add ${needed.join(' or ')}, or remove it.`);
}

function listRoots(): string[] {
  const named = readPaths('contracts');
  return named.length > 0 ? named : ['contracts'];
}

/** A folder is missing more often for want of a checkout or an input than of the right path. */
export function withoutMissingRoots(source: Source, faults: Faults): Source {
  if (source.kind !== 'contracts') return source;
  for (const root of source.roots.filter((each) => !existsSync(each)))
    faults.messages.add(
      `${root} does not exist, so nothing would be checked. Run actions/checkout first, and name what to check in "contracts", "scenarios", "suite", "test" or "results".`,
    );
  return { ...source, roots: source.roots.filter(existsSync) };
}

function readFolders(): FixtureFolders {
  const [scenarios, audio] = [readPath('scenarios'), readPath('audio')];
  if (scenarios && audio) return { scenarios, audio };
  throw new HotatoError('missing_input', '"scenarios" names only the labels. Add "audio", the folder of recordings.');
}

/** With no agent it would score hotato's own recordings, and be green whatever the pull request did. */
function readBundledSuite(): Source {
  if (hasLiveInput()) return { kind: 'fixtures', name: readInput('bundled-suite') as string };
  throw new HotatoError('missing_input', '"bundled-suite" has no agent to call. Add "config" or "agent-url".');
}

function loadEvidence(): Call | undefined {
  const parts = { transcript: readPath('transcript'), trace: readPath('trace'), state: readPath('state') };
  const audio = readInput('scenarios') ? undefined : readPath('audio');
  if (!audio && !Object.values(parts).some(Boolean)) {
    if (!hasLiveInput()) for (const input of EVIDENCE_INPUTS) refuseEmpty(input, '"test" would run on its mock');
    return undefined;
  }
  if (hasLiveInput() && !['contracts', 'scenarios', 'bundled-suite', 'suite'].some((input) => readInput(input)))
    throw new HotatoError(
      'mode_conflict',
      `"${findAgentInput()}" would not be called, since "test" has the evidence of a call. Remove one or the other.`,
    );
  return audio ? withHearing(loadCall(audio, parts)) : loadCall(parts);
}
