import { loadScenario, simulate, variationsOf } from '@hotato/conversation';
import { counted, HEADER, MOCK_NOTICE, oneLine, paragraphs, toOriginJson } from '@hotato/report';
import type { CommandDefinition } from '../../command.js';
import { addOutFlags, checkOut, evidenceFiles, type OutFlags, saveRun } from '../../saved-run.js';

export const simulateScenario: CommandDefinition<OutFlags> = {
  name: 'simulate',
  summary: "turn each variation of a scenario into a call's evidence",
  configure(command) {
    addOutFlags(command.argument('<file>', 'the scenario, in YAML or JSON'));
  },
  run(flags, [path = '']) {
    const scenario = loadScenario(path);
    checkOut(flags);
    const runs = variationsOf(scenario).map((variation) => ({ variation, call: simulate(scenario, variation) }));
    const calls = runs.map(({ call }) => call);
    if (flags.out !== undefined) saveRun(flags.out, { id: scenario.id, origin: 'simulated' }, evidenceFiles(calls));
    const saved =
      flags.out === undefined ? 'Add --out DIR to keep their evidence.' : oneLine(`Their evidence is in ${flags.out}.`);
    return {
      exitCode: 0,
      text: () =>
        paragraphs(
          runs
            .map(({ call, variation }) => oneLine(`Run ${call.name}: ${counted(variation.lines.length, 'line')}`))
            .join('\n'),
          `${counted(runs.length, 'run')}. ${saved}\n${MOCK_NOTICE}`,
        ),
      json: () => ({
        ...HEADER,
        kind: 'hotato.simulation',
        scenario_id: scenario.id,
        ...toOriginJson('simulated'),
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
