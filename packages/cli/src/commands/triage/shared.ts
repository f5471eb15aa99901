import { type ExitCode, HotatoError, oneLine, quoteCommand, shellWord, writeJson } from '@hotato/base';
import { SEVERITIES, type Severity, type SeverityCounts } from '@hotato/core';
import { toAutopsyJson } from '@hotato/report';
import { type Autopsy, type CallFile, chooseId, toSavedPath } from '@hotato/triage';
import { type Command, Option } from 'commander';
import type { AudioFlags } from '../../flags/call.js';
import type { MonoFlags, SpeakerFlags } from '../../flags/speakers.js';
import { refuseEmptyName, refuseOverwritingInput } from '../../output/overwriting.js';
import { listenTo } from '../../output/result-files.js';

export const OUTPUT_FOLDER = 'hotato-output';

/** What `autopsy` and `scan` share. */
export interface TriageFlags extends AudioFlags, SpeakerFlags {
  readonly out: string;
  readonly failOn?: Severity;
  readonly html?: string;
  readonly base?: string;
}

export const addTriageFlags = (command: Command): Command =>
  command
    .option('--out <dir>', 'where to write the results and the report', OUTPUT_FOLDER)
    .option('--html <file>', 'write the HTML report to this file, and not in --out')
    .option('--base <file>', "this command's JSON from an earlier run, to show in the report what has changed")
    .addOption(
      new Option('--fail-on <severity>', 'exit 1 if there is an incident of at least this severity').choices(
        SEVERITIES,
      ),
    );

/** Undefined if nothing is named. */
export function inputFrom(
  { mono, stereo, caller, agent }: Partial<AudioFlags> & MonoFlags,
  named?: string,
): CallFile['input'] | undefined {
  if (mono !== undefined && [named, stereo, caller, agent].some((each) => each !== undefined))
    throw new HotatoError('mode_conflict', 'Name the audio once: as --mono, or in another way.');
  if ([named, stereo, caller ?? agent].filter((each) => each !== undefined).length > 1)
    throw new HotatoError(
      'mode_conflict',
      'Name the audio once: as the argument, as --stereo, or as --caller with --agent.',
    );
  if ((caller ?? agent) === undefined) return named ?? stereo ?? mono;
  if (caller && agent) return { caller, agent };
  throw new HotatoError('missing_input', 'Give --caller and --agent together.');
}

export function requireInput(command: string, flags: Partial<AudioFlags>, named?: string): CallFile['input'] {
  const input = inputFrom(flags, named);
  if (input) return input;
  throw new HotatoError('missing_input', `Name a recording, as in ${quoteCommand(`${command} call.wav`)}.`);
}

export const toCallFile = (
  input: CallFile['input'],
  { callerChannel, agentChannel, stack, threshold }: AudioFlags,
): CallFile => ({
  input,
  callerChannel,
  agentChannel,
  stack,
  thresholds: threshold,
});

export function checkReportPath(
  { html, base }: Pick<TriageFlags, 'html' | 'base'>,
  inputs: readonly (string | undefined)[],
): void {
  refuseEmptyName('--html', html);
  if (html !== undefined) refuseOverwritingInput(html, [...inputs, base]);
}

/** Gives it back with the id by which `pin` finds it. */
export function saveAutopsy(autopsy: Autopsy, folder: string): Autopsy {
  const json = toAutopsyJson(autopsy, folder);
  const id = chooseId(json, folder);
  const saved = id === autopsy.id ? autopsy : { ...autopsy, id, audioId: autopsy.id };
  writeJson(toSavedPath(id, folder), saved === autopsy ? json : toAutopsyJson(saved, folder));
  return saved;
}

/** The arguments with which another command reads a recording as this one did. */
export function spellReading({ callerChannel, agentChannel, stack, threshold = {} }: AudioFlags): string[] {
  return [
    ...(callerChannel === undefined ? [] : [`--caller-channel ${callerChannel}`]),
    ...(agentChannel === undefined ? [] : [`--agent-channel ${agentChannel}`]),
    ...(stack === 'generic' ? [] : [`--stack ${stack}`]),
    ...Object.entries(threshold).map(([name, value]) => `--threshold ${name}=${value}`),
  ];
}

export const describeSaved = (path: string, reportPath: string | null): string =>
  [oneLine(`Saved in ${path}`), listenTo(reportPath)].filter(Boolean).join('\n');

export const pinFlagsFor = (folder: string): string => (folder === OUTPUT_FOLDER ? '' : ` --from ${shellWord(folder)}`);

/** Nothing else in the text would say why the exit code is 2. */
export function explainDoubtAtGate(
  exitCode: ExitCode,
  { failOn }: TriageFlags,
  { hasMix, isOrderInDoubt }: { hasMix: boolean; isOrderInDoubt: boolean },
): string | undefined {
  if (!failOn || exitCode !== 2) return undefined;
  if (hasMix) return 'A mono mix gets no verdict, so --fail-on cannot pass.';
  return isOrderInDoubt
    ? 'The channels look swapped, so --fail-on cannot pass until you give --caller-channel.'
    : undefined;
}

/** Finding incidents is these commands' job, so it fails only when asked to, and then never passes on a doubt. */
export function chooseExitCode(
  { failOn }: TriageFlags,
  { critical, warning }: SeverityCounts,
  { isEmpty, isComplete }: { isEmpty: boolean; isComplete: boolean },
): ExitCode {
  if (failOn && critical + (failOn === 'warning' ? warning : 0) > 0) return 1;
  return isEmpty || (failOn && !isComplete) ? 2 : 0;
}
