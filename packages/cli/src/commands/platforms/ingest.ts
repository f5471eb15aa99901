import { HotatoError, readText } from '@hotato/base';
import { readWebhook, VENDORS } from '@hotato/platforms';
import { type CommandDefinition, INCIDENT_CODES, toOutcome } from '../../command.js';
import { addThresholdFlag } from '../../flags/call.js';
import { runAutopsy } from '../triage/autopsy.js';
import { addTriageFlags } from '../triage/shared.js';
import { addSavingFlags, type PullFlags, stackOption } from './flags.js';
import {
  afterPull,
  type ExaminingFlags,
  pullUnder,
  readStandardInput,
  requireOneCall,
  toExaminingFlags,
} from './shared.js';

export const ingest: CommandDefinition<PullFlags & ExaminingFlags> = {
  name: 'ingest',
  summary: 'download and examine the call that an end-of-call webhook names',
  exitCodes: INCIDENT_CODES,
  configure(command) {
    command
      .argument('[file]', "the webhook's body (default: standard input)")
      .addOption(stackOption().makeOptionMandatory());
    addSavingFlags(addThresholdFlag(addTriageFlags(command)));
  },
  async run(flags, [file = '-']) {
    const examining = toExaminingFlags(flags);
    const isPiped = file === '-';
    if (isPiped && process.stdin.isTTY)
      throw new HotatoError('missing_input', "Name a file that holds the webhook's body, or pipe the body in.");
    const body = isPiped ? await readStandardInput() : readText(file);
    const id = readWebhook(VENDORS[flags.stack], body, isPiped ? 'standard input' : file);
    if (id === undefined) {
      // A webhook gets every event of a call, so another one is an error only where a verdict was asked for.
      const text = 'This event is not the end of a call, so nothing was pulled or examined.';
      return toOutcome({ kind: 'ignored-event', stack: flags.stack }, text, flags.failOn ? 2 : 0);
    }
    const pulled = await pullUnder(flags.out, { ...flags, callId: [id] });
    const { audio, isMono } = requireOneCall(pulled);
    // Two channels are saved only once their order is known, so a caller who talks much casts no doubt on it.
    return afterPull(pulled, runAutopsy(audio, { ...examining, callerChannel: isMono ? undefined : 0 }));
  },
};
