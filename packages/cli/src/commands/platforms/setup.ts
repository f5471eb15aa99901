import { PLATFORMS } from '@hotato/core';
import { setupGuideFor } from '@hotato/platforms';
import type { Platform } from '@hotato/schema';
import { Option } from 'commander';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../../command.js';

export const setup: CommandDefinition<{ readonly stack: Platform | 'livekit' | 'pipecat' }> = {
  name: 'setup',
  summary: 'show how to record the caller and the agent on a channel each',
  exitCodes: TASK_CODES,
  configure(command) {
    command.addOption(
      new Option('--stack <name>', 'what the agent runs on')
        .choices(['livekit', 'pipecat', ...PLATFORMS])
        .makeOptionMandatory(),
    );
  },
  run({ stack }) {
    const guide = setupGuideFor(stack);
    return toOutcome({ kind: 'setup', stack, guide }, guide);
  },
};
