import { counted, oneLine, paragraphs } from '@hotato/base';
import { loadScenario, simulate, variationsOf } from '@hotato/conversation';
import type { Call } from '@hotato/core';
import { playScenario } from '@hotato/live';
import { HEADER, MOCK_NOTICE, toOriginJson } from '@hotato/report';
import type { CommandDefinition } from '../../command.js';
import { TASK_CODES } from '../../exit-codes.js';
import {
  addScenarioFlags,
  describeLive,
  type ScenarioFlags,
  scenarioSettingsFrom,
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
    const [live, variations] = [scenarioSettingsFrom(flags), variationsOf(scenario)];
    const calls = live
      ? await playScenario(scenario, variations, live)
      : variations.map((variation) => simulate(scenario, variation));
    const runs = variations.map((variation, index) => ({ variation, call: calls[index] as Call }));
    const origin = live ? 'real' : 'simulated';
    if (flags.out !== undefined) saveRun(flags.out, { id: scenario.id, origin }, evidenceFiles(calls));
    const saved =
      flags.out === undefined ? 'Add --out DIR to keep their evidence.' : oneLine(`Their evidence is in ${flags.out}.`);
    return {
      exitCode: 0,
      text: () =>
        paragraphs(
          runs
            .map(({ call, variation }) => oneLine(`Run ${call.name}: ${counted(variation.lines.length, 'line')}`))
            .join('\n'),
          `${counted(runs.length, 'run')}. ${saved}\n${describeLive(flags) ?? MOCK_NOTICE}`,
        ),
      json: () => ({
        ...HEADER,
        kind: 'hotato.simulation',
        scenario_id: scenario.id,
        ...toOriginJson(origin),
        ...toLiveJson(flags),
        counts: { runs: runs.length },
        runs: runs.map(
          ({
            call,
            variation: { index, seed, locale, speakingRate, noise, behavior, variables, path, repetition },
          }) => ({
            run: index + 1,
            name: call.name,
            seed,
            variation: { locale, speaking_rate: speakingRate, noise, behavior, variables, path, repetition },
          }),
        ),
        out: flags.out ?? null,
        exit_code: 0,
      }),
    };
  },
};
