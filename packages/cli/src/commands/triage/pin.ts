import { callTime, HotatoError, paragraphs, quoteCommand, shellPath, shellWord } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { checkId, EXPECTATIONS, needsWords, relabel, requireRecording } from '@hotato/core';
import {
  isSavedWithFlags,
  type Located,
  listAudioPaths,
  locateIncident,
  mayBeSwapped,
  parseReference,
  requireSureChannels,
} from '@hotato/triage';
import { type Command, Option } from 'commander';
import { type CommandDefinition, MOMENT_CODES } from '../../command.js';
import { type AudioFlags, addBoundFlags, type LabelFlags, labelFrom, namesChannels } from '../../flags/call.js';
import { parseCallTime } from '../../flags/option.js';
import { addClipFlags, type ClipFlags, clippingFrom, type Wanted } from '../../flags/pin.js';
import { addContractFlags, type ContractFlags, saveContract } from '../contract/create.js';
import { saveFixture } from '../fixture-create.js';
import { inputFrom, OUTPUT_FOLDER, pinFlagsFor } from './shared.js';

/** A report gives a time to a hundredth of a second. */
const SAME_TIME_SEC = 0.006;

/** The flags of the commands that keep an incident. */
interface IncidentFlags extends Omit<LabelFlags, 'onset'>, ClipFlags, Pick<AudioFlags, 'stereo' | 'caller' | 'agent'> {
  readonly id?: string;
  readonly out: string;
  readonly from: string;
  readonly at?: number;
}

export const pin: CommandDefinition<IncidentFlags & ContractFlags> = {
  name: 'pin',
  summary: 'keep a bad moment as a regression test, called a contract',
  details:
    "A contract is a folder to commit. It holds a few seconds of the call, the caller's earlier turns, and what the agent should have done. It is sealed, so that an edit shows.",
  examples: ["pin 'call.wav#1'", "pin 'call.wav#2' --expect hold --id mhm-in-greeting"],
  exitCodes: MOMENT_CODES,
  schema: 'contract-report.schema.json',
  configure(command) {
    addContractFlags(addIncidentFlags(command, 'contract'));
  },
  run: (flags, [reference = '']) => saveContract(toWanted(findIncident(reference, flags), flags)),
};

export const promote: CommandDefinition<IncidentFlags> = {
  name: 'fixture promote',
  summary: 'keep a bad moment as a fixture: a recording and a label, with no seal',
  exitCodes: MOMENT_CODES,
  configure(command) {
    addIncidentFlags(command, 'fixture');
  },
  run: (flags, [reference = '']) => saveFixture(toWanted(findIncident(reference, flags), flags)),
};

export const investigateLabel: typeof pin = {
  ...pin,
  name: 'investigate label',
  summary: 'say what the agent should have done at a moment, and keep it as a contract',
  details: 'It is pin with a label that you must give.',
  examples: ["investigate label 'call.wav#1' --expect yield"],
  configure(command) {
    addContractFlags(addIncidentFlags(command, 'contract', { needsLabel: true }));
  },
  run(flags, [reference = '']) {
    const incident = findIncident(reference, flags);
    requireSureChannels(incident);
    return saveContract(toWanted(incident, flags));
  },
};

const INCIDENT_HELP =
  "an incident's id, such as apx-0123456789ab#1, or a file and a number, such as call.wav#1; the file is a recording or a saved autopsy, scan or investigation";

function addIncidentFlags(command: Command, noun: 'contract' | 'fixture', { needsLabel = false } = {}): Command {
  command
    .argument('<incident>', INCIDENT_HELP)
    .addOption(
      new Option(
        '--expect <label>',
        `whether the agent should stop (yield), talk on (hold) or answer (respond)${needsLabel ? '' : ' (default: what it failed to do)'}`,
      )
        .choices(EXPECTATIONS)
        .makeOptionMandatory(needsLabel),
    )
    .option('--id <id>', 'a name for it, as lower-case words joined by hyphens (default: made from the incident)')
    .option('--out <dir>', `the folder of ${noun}s`, `${noun}s`)
    .option('--at <time>', 'refuse unless the incident is at this time, in seconds or as mm:ss', parseCallTime)
    .option('--from <dir>', 'the folder in which autopsy or scan saved its results', OUTPUT_FOLDER)
    .option('--stereo <file>', 'the recording, if it has moved')
    .option('--caller <file>', "the caller's own recording, if it has moved")
    .option('--agent <file>', "the agent's own recording, if it has moved");
  return addClipFlags(addBoundFlags(command), noun);
}

const findIncident = (reference: string, flags: IncidentFlags): Located =>
  locateIncident(reference, flags.from, inputFrom(flags));

/** With the parties swapped, the contract would test the caller. The order is only a guess, so it is no reason to refuse. */
function warnIfSwapped(incident: Located): string | undefined {
  const { call, file } = incident;
  if (namesChannels(file) || typeof file.input !== 'string' || !mayBeSwapped(incident)) return undefined;
  const autopsy = hotatoCommand(`autopsy ${shellPath(file.input)}`);
  return `The channels of ${call.name} look swapped, so this may test the caller and not the agent. Listen to it. If the agent is on the left, delete what was saved, and use one of the pin commands that this prints: ${autopsy} --caller-channel 1 --agent-channel 0`;
}

/** The user has probably taken the number from that autopsy, in which it means another moment. */
function warnIfSavedWithFlags({ id, call, isFoundAnew }: Located, { from }: IncidentFlags): string | undefined {
  if (!isFoundAnew || !isSavedWithFlags(parseReference(id).what, from)) return undefined;
  const pinSaved = hotatoCommand(`pin ${shellWord(id)}${pinFlagsFor(from)}`);
  return `This incident was found with the default channels and thresholds, but the saved autopsy of ${call.name} used others. If you meant that autopsy's incident, delete what was saved, and run: ${pinSaved}`;
}

function toWanted(incident: Located, flags: IncidentFlags): Wanted {
  const { call, file, kind, label: failed, otherwise } = incident;
  if (flags.at !== undefined && Math.abs(flags.at - incident.atSec) > SAME_TIME_SEC)
    throw new HotatoError(
      'usage_error',
      `${incident.id} is now the ${kind} at ${callTime(incident.atSec)}, and not the moment at ${callTime(flags.at)}. If the call was examined again, copy the command from its new report. To pin any other moment, use ${quoteCommand('contract create --stereo FILE --onset SECONDS --expect LABEL --id ID --out contracts')}.`,
    );
  if (!failed) throw new HotatoError('not_scorable', `${incident.id} cannot be pinned. ${whyUnpinnable(incident)}`);
  const { expect = failed.expect, id = `${kind}-${incident.id.slice(4, 10)}-${incident.id.split('#')[1]}` } = flags;
  checkId(id);
  const guess =
    otherwise && !flags.expect
      ? `It was taken for a ${expect}. If that is wrong, add --expect ${otherwise} --force.`
      : undefined;
  return {
    ...flags,
    ...clippingFrom(flags),
    readCall: () => call,
    inputs: listAudioPaths(file),
    id,
    title: flags.title ?? id,
    label: relabel(failed, labelFrom({ ...flags, expect })),
    note: paragraphs(guess, warnIfSavedWithFlags(incident, flags) ?? warnIfSwapped(incident)) || undefined,
  };
}

function whyUnpinnable({ call, kind }: Located): string {
  if (requireRecording(call).speech.isOneMix)
    return 'A mono mix gets no verdict. Export the call with one party on each channel.';
  if (kind === 'echo-suspected')
    return `Echo is a fault of the line, not of one moment. To test that the agent ignores it, use ${quoteCommand('contract create --stereo FILE --onset SECONDS --expect hold --id ID --out contracts')}.`;
  if (needsWords(kind))
    return `A ${kind} incident is a fault of the agent's words, and a contract judges only timing. Guard against it with toHaveNoIncidents({ kinds: ['${kind}'] }) on a transcribed call.`;
  if (kind !== 'dead-air')
    return `A ${kind} incident is a fault of the agent's audio, and no turn of the caller's sets it off. Guard against it with toHaveNoIncidents({ kinds: ['${kind}'] }) on a live call.`;
  return 'The caller asked nothing before this silence, so there is nothing to replay.';
}
