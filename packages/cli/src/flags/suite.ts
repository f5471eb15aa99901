import { HotatoError } from '@hotato/base';
import { SUITE_LIST } from '@hotato/corpus';
import { DEFAULT_SUITE, pairFolders, type Suite } from '@hotato/run';
import { type Command, Option, type OptionValues } from 'commander';
import { toFlag } from './option.js';

export interface SuiteFlags {
  readonly suite?: string | true;
  readonly scenarios?: string;
  readonly audio?: string;
}

const SINGLE_ONLY = [
  'stereo',
  'caller',
  'agent',
  'onset',
  'expect',
  'maxTimeToYield',
  'maxTalkOver',
  'maxResponseGap',
  'callerChannel',
  'agentChannel',
  'dumpFrames',
  'transcript',
  'trace',
] as const;

/** Naming the suites loads the corpus, so only the help does it. */
const createSuiteOption = (): Option =>
  Object.defineProperty(new Option('--suite [name]'), 'description', {
    get: () => `score a bundled suite: ${SUITE_LIST} (default: ${DEFAULT_SUITE})`,
  });

export const addSuiteFlags = (command: Command): Command =>
  command
    .addOption(createSuiteOption())
    .option('--scenarios <dir>', 'a folder of your own labels to score; use it with --audio')
    .option('--audio <dir>', 'the folder of recordings for --scenarios');

export const asksForSuite = ({ suite, scenarios, audio }: SuiteFlags): boolean =>
  (suite ?? scenarios ?? audio) !== undefined;

export function suiteFrom(flags: SuiteFlags & OptionValues): Suite {
  const conflict = SINGLE_ONLY.find((key) => flags[key] !== undefined);
  if (conflict) {
    throw new HotatoError(
      'mode_conflict',
      `${toFlag(conflict)} is for a single call, but a suite takes its calls and bounds from its labels. Leave one out.`,
    );
  }
  return {
    name: typeof flags.suite === 'string' ? flags.suite : DEFAULT_SUITE,
    folders: pairFolders(flags.scenarios, flags.audio, '--scenarios DIR and --audio DIR'),
  };
}
