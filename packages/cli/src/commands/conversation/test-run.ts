import { paragraphs } from '@hotato/base';
import { loadTest } from '@hotato/conversation';
import { pageOfTest } from '@hotato/page';
import { renderTest, toTestRunJson } from '@hotato/render';
import { checksOfTest } from '@hotato/results';
import type { CommandDefinition } from '../../command.js';
import { addCallFlags, type CallFlags, evidenceFrom, sourcesOf } from '../../flags/evidence.js';
import { describeLive, toLiveJson } from '../../flags/live.js';
import { withResultFlags } from '../../flags/result.js';
import { checkOut, evidenceFiles, jsonFile, saveRun } from '../../output/save-run.js';
import { addTestFlags, runWithFlags, type TestFlags } from './test-flags.js';

export const testRun: CommandDefinition<TestFlags & CallFlags> = withResultFlags<TestFlags & CallFlags>({
  name: 'test run',
  summary: "run a conversation test on a call's evidence, or else on its scenario's mock",
  configure(command) {
    addTestFlags(addCallFlags(command.argument('<file>', 'the test, in YAML or JSON')));
  },
  async run(flags, [path = '']) {
    const test = loadTest(path);
    checkOut(flags);
    const evidence = evidenceFrom(flags);
    const result = await runWithFlags(test, flags, evidence);
    const { agent = test.agent } = flags;
    const json = (): object => ({ ...toTestRunJson(result, agent), ...toLiveJson(flags) });
    if (flags.out !== undefined) {
      const files = [jsonFile('result.json', json()), ...evidenceFiles(result.runs.map(({ call }) => call))];
      saveRun(flags.out, { id: test.id, agent, origin: result.origin }, files);
    }
    return {
      exitCode: result.exitCode,
      text: () => paragraphs(renderTest(result), describeLive(flags)),
      json,
      report: () => ({
        name: test.id,
        checks: checksOfTest(result),
        inputs: [test.scenarioPath],
        page: (options) => pageOfTest(result, { ...options, files: evidence && sourcesOf(flags) }),
      }),
    };
  },
});
