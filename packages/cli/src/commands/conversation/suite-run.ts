import { type ConversationResult, loadSuite, summariseSuite } from '@hotato/conversation';
import { writeFile } from '@hotato/core';
import { originOf, renderSuite, toSuiteRunJson } from '@hotato/report';
import { checksOfSuite, renderJunit } from '@hotato/results';
import type { CommandDefinition } from '../../command.js';
import { refuseOverwritingInput } from '../../outputs.js';
import { checkOut, evidenceFiles, jsonFile, saveRun } from '../../saved-run.js';
import { addTestFlags, runWithFlags, type TestFlags } from './test-flags.js';

interface Flags extends TestFlags {
  readonly junit?: string;
}

export const suiteRun: CommandDefinition<Flags> = {
  name: 'suite run',
  summary: "run each test of a suite on its scenario's mock",
  configure(command) {
    addTestFlags(command.argument('<file>', 'the suite, in YAML or JSON'))
      .option('--junit <file>', 'write JUnit XML')
      .option('--no-registry', 'accepted for existing scripts: no registry is ever written');
  },
  async run(flags, [path = '']) {
    const { agent, out, junit } = flags;
    const suite = loadSuite(path);
    checkOut(flags);
    if (junit !== undefined)
      refuseOverwritingInput(junit, [path, ...suite.tests.flatMap((test) => [test.path, test.scenarioPath])]);
    const results: ConversationResult[] = [];
    for (const test of suite.tests) results.push(await runWithFlags(test, flags));
    const summary = summariseSuite(suite, results);
    const json = (): object => toSuiteRunJson(summary, agent);
    if (out !== undefined) {
      const evidence = results.flatMap(({ runs }, index) =>
        evidenceFiles(
          runs.map(({ call }) => call),
          `test-${index + 1}/`,
        ),
      );
      saveRun(out, { id: suite.id, agent, origin: originOf(results) }, [jsonFile('result.json', json()), ...evidence]);
    }
    if (junit !== undefined) writeFile(junit, renderJunit(suite.id, checksOfSuite(summary)));
    return { exitCode: summary.exitCode, text: () => renderSuite(summary), json };
  },
};
