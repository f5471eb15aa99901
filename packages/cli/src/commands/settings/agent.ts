import { HotatoError } from '@hotato/base';
import { type Inspection, inspectHosted, isHosted, isInSource, nameAgentFlag } from '@hotato/ladder';
import { inspectSource } from '@hotato/ladder/source';
import type { GivenAccess } from '@hotato/platforms';
import type { PlanStack } from '@hotato/schema';
import { type Command, Option } from 'commander';
import { toFlag } from '../../flags/option.js';
import { parseId } from '../platforms/flags.js';

export interface AgentFlags extends GivenAccess {
  readonly stack?: PlanStack;
  readonly assistantId?: string;
  readonly agentId?: string;
  readonly config?: string;
}

export const addKeyFlags = (command: Command): Command =>
  command
    .option(
      '--api-key <key>',
      "the platform's private API key (default: the stored one, or else a variable such as VAPI_API_KEY)",
    )
    .option('--base-url <url>', "the address of the platform's API, for another region");

export const addAgentFlags = (command: Command): Command =>
  addKeyFlags(
    command
      .addOption(new Option('--assistant-id <id>', 'the assistant on Vapi').argParser(parseId).conflicts('agentId'))
      .option('--agent-id <id>', 'the agent on Retell or ElevenLabs', parseId)
      .addOption(
        new Option('--config <file>', 'the source of a LiveKit or Pipecat agent, which is never run').conflicts([
          'assistantId',
          'agentId',
          'apiKey',
          'baseUrl',
        ]),
      ),
  );

/** Undefined if the flags name no agent. */
export async function inspectNamedAgent(stack: PlanStack, flags: AgentFlags): Promise<Inspection | undefined> {
  const { assistantId, agentId, config } = flags;
  const id = assistantId ?? agentId;
  if (isHosted(stack) && id !== undefined) return inspectHosted(stack, id, flags);
  if (isInSource(stack) && config !== undefined) return inspectSource(stack, config);

  const given = (['assistantId', 'agentId', 'config', 'apiKey', 'baseUrl'] as const).find((key) => key in flags);
  if (given === undefined) return undefined;
  if (isHosted(stack) || isInSource(stack))
    throw new HotatoError('usage_error', `On ${stack}, name the agent with ${nameAgentFlag(stack)}.`);
  const stacks = given === 'config' ? 'livekit or pipecat' : 'vapi, retell or elevenlabs';
  throw new HotatoError('usage_error', `${toFlag(given)} needs --stack ${stacks}.`);
}
