import { counted, HotatoError, oneLine, paragraphs } from '@hotato/base';
import {
  changeScenario,
  listVariations,
  loadExampleScenario,
  loadScenario,
  type Scenario,
  type ScenarioChanges,
  simulate,
  type Variation,
} from '@hotato/conversation';
import type { Call } from '@hotato/core';
import { playScenario } from '@hotato/live';
import { MOCK_NOTICE, toOriginJson } from '@hotato/report';
import { withAgent } from '@hotato/run';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../../command.js';
import {
  addScenarioFlags,
  describeLive,
  type ScenarioFlags,
  scenarioRequestFrom,
  speakFrom,
  toLiveJson,
} from '../../flags/live.js';
import { addVariationFlags } from '../../flags/variation.js';
import { addSaveRunFlags, checkOut, evidenceFiles, type SaveRunFlags, saveRun } from '../../output/save-run.js';

interface Flags extends SaveRunFlags, ScenarioFlags, ScenarioChanges {
  readonly agent?: string;
  readonly example?: boolean;
}

export const simulateScenario: CommandDefinition<Flags> = {
  name: 'simulate',
  summary: 'play each variation of a scenario, to a mock or to your agent',
  exitCodes: TASK_CODES,
  configure(command) {
    command
      .argument('[file]', 'the scenario, in YAML or JSON')
      .option('--example', 'use a bundled scenario instead')
      .option('--agent <id>', 'a name for the agent, which a saved run keeps');
    addScenarioFlags(addSaveRunFlags(addVariationFlags(command)));
  },
  async run(flags, [path]) {
    const scenario = changeScenario(chooseScenario(path, flags), flags);
    checkOut(flags);
    const [request, speak, variations] = [scenarioRequestFrom(flags), speakFrom(flags), listVariations(scenario)];
    const { calls } = await withAgent(request, async (live) => ({
      findings: [],
      calls: live
        ? await playScenario(scenario, variations, { ...live, speak })
        : variations.map((variation) => simulate(scenario, variation)),
    }));
    const origin = request ? 'real' : 'simulated';
    if (flags.out !== undefined)
      saveRun(flags.out, { id: scenario.id, agent: flags.agent, origin }, evidenceFiles(calls));
    const runs = variations.map((variation, at) => toRunJson(variation, calls[at] as Call));
    const listed = variations.map(({ lines }, at) =>
      oneLine(`Run ${calls[at]?.name}: ${counted(lines.length, 'line')}`),
    );
    const saved =
      flags.out === undefined ? 'Add --out DIR to keep their evidence.' : oneLine(`Their evidence is in ${flags.out}.`);
    return toOutcome(
      {
        kind: 'hotato.simulation',
        scenario_id: scenario.id,
        agent: flags.agent,
        ...toOriginJson(origin),
        ...toLiveJson(flags, calls),
        counts: { runs: runs.length },
        runs,
        out: flags.out ?? null,
      },
      paragraphs(
        listed.join('\n'),
        `${counted(runs.length, 'run')}. ${saved}\n${describeLive(flags, calls) ?? MOCK_NOTICE}`,
      ),
    );
  },
};

function chooseScenario(path: string | undefined, { example }: Flags): Scenario {
  if (path === undefined && example) return loadExampleScenario();
  if (path !== undefined && !example) return loadScenario(path);
  throw new HotatoError(example ? 'mode_conflict' : 'usage_error', 'Give either the file of a scenario or --example.');
}

function toRunJson(given: Variation, { name }: Call): object {
  const { index, seed, locale, speakingRate, noise, behavior, variables, path, repetition } = given;
  const variation = { locale, speaking_rate: speakingRate, noise, behavior, variables, path, repetition };
  return { run: index + 1, name, seed, variation };
}
