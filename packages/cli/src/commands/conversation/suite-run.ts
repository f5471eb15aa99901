import { type ExitCode, paragraphs } from '@hotato/base';
import { loadSuite } from '@hotato/conversation';
import { selectDetails } from '@hotato/findings';
import { findSuiteOrigin, renderSuite, toSuiteRunJson, toTierJson } from '@hotato/report';
import type { SuiteRunJson } from '@hotato/schema';
import type { CommandDefinition } from '../../command.js';
import { describeLive, toLiveJson } from '../../flags/live.js';
import { withResultFlags } from '../../flags/result.js';
import { checkOut, evidenceFiles, jsonFile, saveRun } from '../../output/save-run.js';
import { addTestFlags, runTests, type TestFlags } from './test-flags.js';

export const suiteRun: CommandDefinition<TestFlags> = withResultFlags<TestFlags>({
  name: 'suite run',
  summary: 'run a suite of conversation tests on your agent, or on their mocks',
  schema: 'suite-run.schema.json',
  verifiesContracts: true,
  configure(command) {
    addTestFlags(command.argument('<file>', 'the suite, in YAML or JSON')).option(
      '--no-registry',
      'accepted for existing scripts: without --release, nothing is recorded',
    );
  },
  nameAgent: ({ agent }) => agent,
  async run(flags, [path = '']) {
    const { agent, out } = flags;
    const suite = loadSuite(path);
    checkOut(flags);
    const findings = await runTests(suite.tests, flags);
    const results = selectDetails(findings, 'test').map(({ result }) => result);
    const calls = results.flatMap(({ runs }) => runs.map(({ call }) => call));
    const exitCode = Math.max(...results.map((result) => result.exitCode)) as ExitCode;
    const json = (): SuiteRunJson => ({
      ...toSuiteRunJson(suite, findings, agent, exitCode),
      ...toLiveJson(flags, calls),
      ...toTierJson(findings),
    });
    if (out !== undefined) {
      const evidence = results.flatMap(({ runs }, index) =>
        evidenceFiles(
          runs.map(({ call }) => call),
          `test-${index + 1}/`,
        ),
      );
      saveRun(out, { id: suite.id, agent, origin: findSuiteOrigin(results) }, [
        jsonFile('result.json', json()),
        ...evidence,
      ]);
    }
    return {
      exitCode,
      text: () => paragraphs(renderSuite(suite, results), describeLive(flags, calls)),
      json,
      findings,
      name: suite.id,
      suite: { name: suite.id, isRequired: suite.requiredForRelease },
      inputs: suite.tests.map((test) => test.scenarioPath),
      page: { kind: 'Conversation suite', subject: suite.name },
    };
  },
});
