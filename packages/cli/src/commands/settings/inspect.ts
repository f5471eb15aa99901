import { HotatoError } from '@hotato/base';
import { type Inspection, nameAgentFlag, summariseInspection } from '@hotato/ladder';
import { renderSettings } from '@hotato/report/ladder';
import { Option } from 'commander';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../../command.js';
import { type AgentFlags, addAgentFlags, inspectNamedAgent } from './agent.js';

const STACKS: readonly Inspection['stack'][] = ['vapi', 'retell', 'elevenlabs', 'livekit', 'pipecat'];

export const inspectCommand: CommandDefinition<AgentFlags & Pick<Inspection, 'stack'>> = {
  name: 'inspect',
  summary: "show an agent's present turn-taking settings",
  exitCodes: TASK_CODES,
  schema: 'inspect.schema.json',
  configure(command) {
    addAgentFlags(
      command.addOption(new Option('--stack <name>', 'the platform').choices(STACKS).makeOptionMandatory()),
    );
  },
  async run(flags) {
    const { stack } = flags;
    const agent = await inspectNamedAgent(stack, flags);
    if (!agent) throw new HotatoError('missing_input', `On ${stack}, name the agent with ${nameAgentFlag(stack)}.`);
    const summary = summariseInspection(agent);
    return toOutcome(summary, renderSettings(summary));
  },
};
