import { counted, oneLine, paragraphs } from '@hotato/base';
import { loadScenario, simulate, type Variation, variationsOf } from '@hotato/conversation';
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
import { addOutFlags, checkOut, evidenceFiles, type OutFlags, saveRun } from '../../output/save-run.js';

export const simulateScenario: CommandDefinition<OutFlags & ScenarioFlags> = {
  name: 'simulate',
  summary: "turn each variation of a scenario into a call's evidence",
  exitCodes: TASK_CODES,
  configure(command) {
    addScenarioFlags(addOutFlags(command.argument('<file>', 'the scenario, in YAML or JSON')));
  },
  async run(flags, [path = '']) {
    const scenario = loadScenario(path);
    checkOut(flags);
    const [request, speak, variations] = [scenarioRequestFrom(flags), speakFrom(flags), variationsOf(scenario)];
    const { calls } = await withAgent(request, async (live) => ({
      findings: [],
      calls: live
        ? await playScenario(scenario, variations, { ...live, speak })
        : variations.map((variation) => simulate(scenario, variation)),
    }));
    const origin = request ? 'real' : 'simulated';
    if (flags.out !== undefined) saveRun(flags.out, { id: scenario.id, origin }, evidenceFiles(calls));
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

function toRunJson(given: Variation, { name }: Call): object {
  const { index, seed, locale, speakingRate, noise, behavior, variables, path, repetition } = given;
  const variation = { locale, speaking_rate: speakingRate, noise, behavior, variables, path, repetition };
  return { run: index + 1, name, seed, variation };
}
