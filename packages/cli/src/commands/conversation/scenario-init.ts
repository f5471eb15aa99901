import { basename, dirname, join } from 'node:path';
import { shellWord, writeFile } from '@hotato/base';
import { starterScenario, starterTest } from '@hotato/conversation';
import { checkId } from '@hotato/core';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../../command.js';
import { refuseExisting } from '../../output/overwriting.js';

interface Flags {
  readonly agent: string;
  readonly out?: string;
  readonly force?: boolean;
}

export const scenarioInit: CommandDefinition<Flags> = {
  name: 'scenario init',
  summary: 'write a first conversation test, and a scenario for it',
  exitCodes: TASK_CODES,
  configure(command) {
    command
      .argument('[id]', 'a name for the conversation (default: refund)')
      .option('--agent <id>', 'a name for the agent under test', 'my-agent')
      .option('--out <file>', 'the test to write (default: <id>.test.yaml); the scenario goes beside it')
      .option('--force', 'replace them if they exist');
  },
  run({ agent, out, force }, [id = 'refund']) {
    checkId(id);
    const test = out ?? `${id}.test.yaml`;
    const scenario = join(dirname(test), `${basename(test).replace(/(\.test)?\.\w+$/, '')}.scenario.yaml`);
    refuseExisting([test, scenario], force);
    writeFile(scenario, starterScenario(scenario, id));
    writeFile(test, starterTest(test, { id, agent, scenario: basename(scenario) }));
    const next = `hotato test run ${shellWord(test)}`;
    return toOutcome(
      { kind: 'scenario-init', files: [test, scenario], next },
      `Wrote ${shellWord(test)} and ${shellWord(scenario)}. Try the test on the scenario's mock, then on a real call:\n  ${next}\n  ${next} --transcript FILE --trace FILE --state FILE`,
    );
  },
};
