import { basename, dirname, join, resolve } from 'node:path';
import { HotatoError, portablePath, shellPath, shellWord, writeFile } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { starterScenario, starterTest } from '@hotato/conversation';
import { checkId } from '@hotato/core';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../../command.js';
import { refuseExisting } from '../../output/overwriting.js';

interface Flags {
  readonly agent: string;
  readonly out?: string;
  readonly scenario?: string;
  readonly force?: boolean;
}

const nameBeside = (path: string, kind: 'test' | 'scenario'): string =>
  join(dirname(path), `${basename(path).replace(/(\.test|\.scenario)?\.\w+$/, '')}.${kind}.yaml`);

export const scenarioInit: CommandDefinition<Flags> = {
  name: 'scenario init',
  summary: 'write a first conversation test, and a scenario for it',
  exitCodes: TASK_CODES,
  configure(command) {
    command
      .argument('[id]', 'a name for the conversation (default: refund)')
      .option('--agent <id>', 'a name for the agent under test', 'my-agent')
      .option('--out <file>', 'the test to write (default: <id>.test.yaml); the scenario goes beside it')
      .option('--scenario <file>', 'the scenario to write; the test goes beside it')
      .option('--force', 'replace them if they exist');
  },
  run({ agent, out, scenario: named, force }, [id = 'refund']) {
    checkId(id);
    const test = out ?? (named === undefined ? `${id}.test.yaml` : nameBeside(named, 'test'));
    const scenario = named ?? nameBeside(test, 'scenario');
    if (resolve(test) === resolve(scenario))
      throw new HotatoError('usage_error', `The test and the scenario would both be ${test}. Give each its own file.`);
    refuseExisting([test, scenario], force);
    writeFile(scenario, starterScenario(scenario, id));
    writeFile(test, starterTest(test, { id, agent, scenario: portablePath(scenario, dirname(test)) }));
    const next = hotatoCommand(`test run ${shellPath(test)}`);
    return toOutcome(
      { kind: 'scenario-init', files: [test, scenario], next },
      `Wrote ${shellWord(test)} and ${shellWord(scenario)}. Try the test on the scenario's mock:\n  ${next}\nTo test a real call, add its files with --transcript, --trace and --state.`,
    );
  },
};
