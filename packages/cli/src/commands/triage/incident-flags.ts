import { HotatoError } from '@hotato/base';
import { checkId, EXPECTATIONS, type Label, type PinOptions, recordingOf } from '@hotato/core';
import { type Located, locate } from '@hotato/triage';
import { type Command, Option } from 'commander';
import { type AudioFlags, addBoundFlags, type LabelFlags, labelFrom } from '../../flags/call.js';
import { addClipFlags, type ClipFlags, clippingFrom } from '../../flags/pin.js';
import { inputFrom, OUTPUT_FOLDER } from './shared.js';

/** The flags of the commands that keep an incident. */
export interface IncidentFlags
  extends Omit<LabelFlags, 'onset'>,
    ClipFlags,
    Pick<AudioFlags, 'stereo' | 'caller' | 'agent'> {
  readonly id?: string;
  readonly out: string;
  readonly from: string;
}

export interface Chosen extends PinOptions, Pick<Located, 'call' | 'file'> {
  readonly id: string;
  readonly title: string;
  readonly label: Label & { readonly at: number };
  /** Says which label was taken, where there were two. */
  readonly note?: string;
}

export function addIncidentFlags(command: Command, noun: 'contract' | 'fixture'): Command {
  command
    .argument('<incident>', 'such as apx-0123456789ab#1, or FILE#1 for a recording or a saved autopsy or scan')
    .addOption(
      new Option('--expect <label>', 'what the agent should do (default: what it failed to do)').choices(EXPECTATIONS),
    )
    .option('--id <id>', 'lower-case words joined by hyphens (default: made from the incident)')
    .option('--out <dir>', `the folder of ${noun}s`, `${noun}s`)
    .option('--from <dir>', 'where the autopsy was saved', OUTPUT_FOLDER)
    .option('--stereo <file>', 'the recording, if it has moved')
    .option('--caller <file>', "the caller's own recording, if it has moved")
    .option('--agent <file>', "the agent's own recording, if it has moved");
  return addClipFlags(addBoundFlags(command), noun);
}

export function chooseIncident(reference: string, flags: IncidentFlags): Chosen {
  const incident = locate(reference, flags.from, inputFrom(flags));
  const { call, file, kind, label: failed, otherwise } = incident;
  if (!failed) throw new HotatoError('not_scorable', `${incident.id} cannot be pinned. ${whyUnpinnable(incident)}`);
  const { expect = failed.expect, id = `${kind}-${incident.id.slice(4, 10)}-${incident.id.split('#')[1]}` } = flags;
  checkId(id);
  const given = labelFrom({ ...flags, expect });
  const kept: Partial<Label> = expect === failed.expect ? failed : {};
  return {
    ...clippingFrom(flags),
    call,
    file,
    id,
    title: flags.title ?? id,
    label: {
      expect,
      at: failed.at,
      within: given.within ?? kept.within,
      maxTalkOver: given.maxTalkOver ?? kept.maxTalkOver,
    },
    note:
      otherwise && !flags.expect
        ? `It was taken for a ${expect}. If that is wrong, add --expect ${otherwise} --force.`
        : undefined,
  };
}

function whyUnpinnable({ call, kind }: Located): string {
  if (recordingOf(call).speech.isOneMix)
    return 'A mono mix gets no verdict. Export the call with one party on each channel.';
  if (kind === 'echo-suspected')
    return 'Echo is a fault of the line, not of one moment. To test that the agent ignores it, use "hotato contract create" with --expect hold.';
  return 'The caller asked nothing before this silence, so there is nothing to replay.';
}
