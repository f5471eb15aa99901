import { BOUND, HotatoError, portablePath, wholeNumberBetween, writeJson } from '@hotato/base';
import { DEFAULT_RESPONSE_SEC } from '@hotato/core';
import { renderInvestigation, toInvestigationJson, toInvestigationState } from '@hotato/report';
import { countNextRun, DEFAULT_STATE, investigateCall } from '@hotato/triage';
import type { CommandDefinition, Outcome } from '../../command.js';
import { addChannelFlags, addThresholdFlag, refuseIdleFlags, type ScoringFlags } from '../../flags/call.js';
import { toNumberParser } from '../../flags/option.js';
import { addDownloadFlags, type PullFlags, parseId, stackOption } from '../platforms/flags.js';
import { afterPull, pullTo, requireOneCall, toExaminingFlags } from '../platforms/shared.js';
import { toCallFile } from './shared.js';

interface Flags extends Omit<PullFlags, 'stack' | 'callId' | 'callerChannel'>, Omit<ScoringFlags, 'stack'> {
  readonly stack?: PullFlags['stack'];
  readonly callId?: string;
  readonly top: number;
  readonly minGap: number;
  readonly state: string;
  readonly confirmChannels?: boolean;
}

export const investigate: CommandDefinition<Flags> = {
  name: 'investigate',
  summary: 'check one call, and list the moments to label',
  exitCodes: { 0: 'done, whatever was found', 2: 'bad input, or the call cannot be scored' },
  schema: 'investigate.schema.json',
  configure(command) {
    command
      .argument('[file]', 'the recording')
      .addOption(stackOption())
      .option('--call-id <id>', 'pull this call from --stack, in place of a file', parseId)
      .option('--top <n>', 'how many moments to show', toNumberParser(wholeNumberBetween(1, 10_000)), 10)
      .option('--min-gap <seconds>', 'leave out shorter silences', toNumberParser(BOUND), DEFAULT_RESPONSE_SEC)
      .option('--state <file>', 'where to keep what was found', DEFAULT_STATE)
      .option('--confirm-channels', 'say that the channels are right, though they look swapped');
    addDownloadFlags(addThresholdFlag(addChannelFlags(command)));
  },
  async run(flags, [named]) {
    const { stack, callId, callerChannel } = flags;
    if (named !== undefined && (stack ?? callId) !== undefined)
      throw new HotatoError('mode_conflict', 'Name a recording, or a call with --stack and --call-id, and not both.');
    const run = countNextRun(flags.state);
    if (named) {
      refuseIdleFlags(
        flags,
        ['apiKey', 'accountSid', 'baseUrl', 'allowMono'],
        'a call to pull. Name one with --call-id',
      );
      return examine(named, { ...flags, stack: 'generic' }, run);
    }
    if (stack === undefined || callId === undefined)
      throw new HotatoError('missing_input', 'Name a recording, or a call with --stack and --call-id.');
    refuseIdleFlags(flags, ['agentChannel'], 'a file. Name the other one with --caller-channel');
    if (callerChannel !== undefined && callerChannel !== 0 && callerChannel !== 1)
      throw new HotatoError('usage_error', "A platform's recording has two channels. Give --caller-channel 0 or 1.");
    const examining = toExaminingFlags(flags);
    const pulled = await pullTo(undefined, { ...flags, stack, callerChannel, callId: [callId] });
    return afterPull(pulled, examine(requireOneCall(pulled).audio, examining, run));
  },
};

function examine(path: string, flags: Omit<Flags, 'stack'> & ScoringFlags, run: number): Outcome {
  const input = portablePath(path) || path;
  const found = investigateCall(
    { ...toCallFile(input, flags), input },
    {
      minGapSec: flags.minGap,
      areChannelsConfirmed: flags.confirmChannels === true,
      isPulled: flags.callId !== undefined,
    },
  );
  if (flags.minGap < DEFAULT_RESPONSE_SEC)
    console.error(`hotato: A wait of under ${DEFAULT_RESPONSE_SEC} s is no incident, so a lower --min-gap adds none.`);
  const showing = { statePath: portablePath(flags.state), top: flags.top };
  writeJson(flags.state, toInvestigationState(found, flags.state, run));
  const exitCode = found.trust.refusal ? 2 : 0;
  return {
    exitCode,
    json: () => ({ ...toInvestigationJson(found, showing, run), exit_code: exitCode }),
    text: () => renderInvestigation(found, showing),
  };
}
