import { paragraphs } from '@hotato/base';
import { type ConversationResult, loadSuite, summariseSuite } from '@hotato/conversation';
import { pageOfSuite } from '@hotato/page';
import { originOf, renderSuite, toSuiteRunJson } from '@hotato/render';
import { checksOfSuite } from '@hotato/results';
import type { CommandDefinition } from '../../command.js';
import { describeLive, toLiveJson } from '../../flags/live.js';
import { withResultFlags } from '../../flags/result.js';
import { checkOut, evidenceFiles, jsonFile, saveRun } from '../../output/save-run.js';
import { addTestFlags, runWithFlags, type TestFlags } from './test-flags.js';

export const suiteRun: CommandDefinition<TestFlags> = withResultFlags<TestFlags>({
  name: 'suite run',
  summary: "run each test of a suite on its scenario's mock, or against your agent",
  configure(command) {
    addTestFlags(command.argument('<file>', 'the suite, in YAML or JSON')).option(
      '--no-registry',
      'accepted for existing scripts: no registry is ever written',
    );
  },
  async run(flags, [path = '']) {
    const { agent, out } = flags;
    const suite = loadSuite(path);
    checkOut(flags);
    const results: ConversationResult[] = [];
    for (const test of suite.tests) results.push(await runWithFlags(test, flags));
    const summary = summariseSuite(suite, results);
    const json = (): object => ({ ...toSuiteRunJson(summary, agent), ...toLiveJson(flags) });
    if (out !== undefined) {
      const evidence = results.flatMap(({ runs }, index) =>
        evidenceFiles(
          runs.map(({ call }) => call),
          `test-${index + 1}/`,
        ),
      );
      saveRun(out, { id: suite.id, agent, origin: originOf(results) }, [jsonFile('result.json', json()), ...evidence]);
    }
    return {
      exitCode: summary.exitCode,
      text: () => paragraphs(renderSuite(summary), describeLive(flags)),
      json,
      report: () => ({
        name: suite.id,
        checks: checksOfSuite(summary),
        inputs: suite.tests.map((test) => test.scenarioPath),
        page: (options) => pageOfSuite(summary, options),
      }),
    };
  },
});
