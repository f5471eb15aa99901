import { HotatoError, packageFile, paragraphs, shellPath } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { toStack } from '@hotato/core';
import { requireTier, type Tier } from '@hotato/findings';
import { runChecks } from '@hotato/run';
import { Option } from 'commander';
import type { CommandDefinition } from '../../command.js';
import { type AudioFlags, addLabelFlags, addThresholdFlag, type LabelFlags, labelFrom } from '../../flags/call.js';
import { type CheckedOutcome, withResultFlags } from '../../flags/result.js';
import { callSourceFrom, stackFrom, toRunOutcome } from '../run.js';
import { addSavingFlags, type PullFlags, parseId, stackOption } from './flags.js';
import { afterPull, FOLDER_HELP, pullTo, requireOneCall, toExaminingFlags } from './shared.js';

interface Flags extends Omit<PullFlags, 'stack' | 'callId'>, LabelFlags, Pick<AudioFlags, 'threshold'> {
  readonly stack?: PullFlags['stack'];
  readonly callId?: string;
  readonly demo?: boolean;
  readonly out?: string;
}

const DEMO_NOTICE =
  'This is a bundled, synthetic call. For one of yours, give --stack and --call-id in place of --demo.';

export const capture: CommandDefinition<Flags> = withResultFlags<Flags>({
  name: 'capture',
  summary: 'download one call from a platform, and score it',
  schema: 'envelope.schema.json',
  configure(command) {
    command
      .addOption(stackOption())
      .option('--call-id <id>', 'the id of the call on the platform', parseId)
      .addOption(new Option('--demo', 'score a bundled call instead, with no key').conflicts('callId'))
      .option('--out <dir>', FOLDER_HELP);
    addSavingFlags(addThresholdFlag(addLabelFlags(command, { required: false })));
  },
  async run(flags) {
    const { stack, callId, demo } = flags;
    const scoring = toExaminingFlags(flags);
    labelFrom(flags);
    if (demo) {
      const stereo = packageFile('corpus', 'barge-in', 'audio', 'hard-interruption.example.wav');
      const outcome = await score({ ...scoring, stereo, stack: toStack(stack) }, flags.minEvidence);
      return { ...outcome, text: () => paragraphs(DEMO_NOTICE, outcome.text()) };
    }
    if (stack === undefined || callId === undefined)
      throw new HotatoError('missing_input', 'Name a call with --stack and --call-id, or try --demo.');
    const pulled = await pullTo(flags.out, { ...flags, stack, callId: [callId] });
    const { audio, isMono } = requireOneCall(pulled);
    if (isMono)
      throw new HotatoError(
        'mono_as_stereo',
        `The call is saved, but one mix of both parties gets no verdict. To find its silences: ${hotatoCommand(`autopsy ${shellPath(audio)}`)}`,
      );
    return afterPull(pulled, await score({ ...scoring, stereo: audio }, flags.minEvidence));
  },
});

async function score(flags: AudioFlags & LabelFlags, minEvidence?: Tier): Promise<CheckedOutcome> {
  const { findings } = await runChecks([callSourceFrom(flags)]);
  return { ...toRunOutcome(requireTier(findings, minEvidence), { stack: stackFrom(flags) }), name: 'hotato capture' };
}
