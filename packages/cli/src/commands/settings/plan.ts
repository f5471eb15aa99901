import { HotatoError, oneLine, paragraphs } from '@hotato/base';
import { STACKS } from '@hotato/core';
import { diagnose, type Grounds, inferStack, isTuneResult, makePlan, readTune, saveDocument } from '@hotato/ladder';
import { HEADER } from '@hotato/report';
import { renderPlan } from '@hotato/report/ladder';
import { readSource } from '@hotato/run';
import type { PlanStack } from '@hotato/schema';
import { Option } from 'commander';
import { type CommandDefinition, TASK_CODES } from '../../command.js';
import { type AgentFlags, addAgentFlags, inspectNamedAgent } from './agent.js';

interface Flags extends AgentFlags {
  readonly tune?: string;
  readonly out: string;
}

export const planCommand: CommandDefinition<Flags> = {
  name: 'plan',
  summary: 'propose a change to a setting, from failures or from tuning',
  exitCodes: { ...TASK_CODES, 0: 'a plan was saved, even one that proposes nothing' },
  schema: 'plan.schema.json',
  configure(command) {
    command
      .argument('<run>', 'a saved run, a folder of contracts or fixtures, or the JSON of "tune"')
      .option('--tune <file>', 'the JSON of "tune", to take in place of one step')
      .addOption(
        new Option('--stack <name>', 'the platform (default: the one that the run names)').choices([
          ...STACKS,
          'elevenlabs',
        ]),
      );
    addAgentFlags(command).option('--out <file>', 'where to save the plan', 'hotato-fixplan.json');
  },
  async run(flags, [source = '']) {
    const grounds = await readGrounds(source, flags);
    const stack = chooseStack(grounds, flags);
    const agent = await inspectNamedAgent(stack, flags);
    const plan = { ...HEADER, ...makePlan(grounds, { stack, agent, path: flags.out }) };
    saveDocument(flags.out, plan);
    const next = (plan.next_commands ?? []).map((command) => `\nNext: ${command}`).join('');
    return {
      exitCode: 0,
      text: () =>
        paragraphs(
          renderPlan(plan, grounds.diagnosis?.findings),
          `Saved ${oneLine(flags.out)}. Nothing else was changed.${next}`,
        ),
      json: () => plan,
    };
  },
};

async function readGrounds(source: string, { tune }: Flags): Promise<Grounds> {
  if (!isTuneResult(source)) {
    const diagnosis = diagnose(await readSource(source));
    return tune === undefined ? { diagnosis } : { diagnosis, tune: readTune(tune) };
  }
  if (tune === undefined) return { tune: readTune(source) };
  throw new HotatoError(
    'mode_conflict',
    `${source} is a result of tuning too. Give a run in its place, or drop --tune.`,
  );
}

function chooseStack({ diagnosis, tune }: Grounds, { stack, assistantId, apiKey }: Flags): PlanStack {
  if (stack) return stack;
  if (assistantId !== undefined) return 'vapi';
  // A guess at the stack could send the key to a vendor that it is not for.
  if (apiKey !== undefined) return 'generic';
  const named = diagnosis?.stack ?? 'generic';
  return named === 'generic' && tune ? inferStack(tune) : named;
}
