import { clock, counted, paragraphs, parseDecimal, rounded } from '@hotato/base';
import { findLocalUser, redactCall, withStore } from '@hotato/workspace';
import { InvalidArgumentError } from 'commander';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../../../command.js';
import { addStoreFlags, type StoreFlags, storeFrom } from '../../../flags/store.js';
import { describeRemains, toRemainsJson } from './removal.js';

/** Seconds, or a time as the pages show it. */
function parseTime(text: string): number {
  const isTime = /^(\d+:([0-5]\d:)?[0-5]\d|\d+)(\.\d+)?$/.test(text.trim());
  if (isTime) return rounded(text.split(':').reduce((sum, part) => 60 * sum + (parseDecimal(part) as number), 0));
  throw new InvalidArgumentError('It must be a time in the call, such as 67.5 or 01:07.5.');
}

export const fleetRedact: CommandDefinition<StoreFlags & { readonly from: number; readonly to: number }> = {
  name: 'fleet redact',
  summary: 'permanently silence part of a call, and remove its words',
  exitCodes: TASK_CODES,
  schema: 'fleet-store.schema.json',
  configure(command) {
    command
      .argument('<call>', "the call's id")
      .requiredOption('--from <time>', 'where the span starts, in seconds or as mm:ss', parseTime)
      .requiredOption('--to <time>', 'where it ends', parseTime);
    addStoreFlags(command);
  },
  run: (flags, [callId = '']) =>
    withStore(storeFrom(flags), async (store) => {
      const redaction = await redactCall(store, callId, { start: flags.from, end: flags.to }, findLocalUser());
      const { span, lines, moments, notes } = redaction;
      return toOutcome(
        {
          kind: 'fleet-redact',
          call_id: callId,
          start_sec: span.start,
          end_sec: span.end,
          removed: { lines, moments, notes },
          ...toRemainsJson(store, redaction),
        },
        paragraphs(
          `${callId} is now silent from ${clock(span.start)} to ${clock(span.end)}, on every channel.`,
          `That also removed ${counted(lines, 'transcript line')}, ${counted(moments, 'moment')}, ${counted(notes, 'note')}, and the contents of any trace. If the same words are said elsewhere in the call, as when the agent reads a number back, redact that span too.`,
          describeRemains(store, redaction),
        ),
      );
    }),
};
