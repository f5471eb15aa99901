import { createRequire } from 'node:module';
import { join } from 'node:path';
import { HotatoError, quoteCommand } from '@hotato/base';
import { armGate, isGateFlag, readRequest } from '@hotato/gate';
import type { CommandDefinition } from '../command.js';

interface Jest {
  run(args: string[]): Promise<void>;
}

/** For `--help` and `describe`. To keep Jest's arguments from the parser, `main` calls `runJest` itself. */
export const jest: CommandDefinition = {
  name: 'jest',
  summary: "run the project's Jest, accepting --hotato-suite",
  details: 'It runs the suite gate after the tests. Every other argument goes to Jest.',
  configure(command) {
    command.argument('[args...]', "the suite gate's flags, and any of Jest's");
  },
  run() {
    throw new HotatoError('usage_error', `Write "jest" first, as in ${quoteCommand('jest --hotato-suite')}.`);
  },
};

/** Hands over to the project's own Jest, which rejects a bare --hotato-suite, and runs the gate after it. */
export async function runJest(args: readonly string[]): Promise<void> {
  const jest = findJest();
  armGate(args);
  try {
    readRequest(args, process.env);
  } catch {
    // The gate tells the fault as the process ends. Jest would take a mistyped flag's value for a pattern, and print it.
    return;
  }
  process.env.NODE_ENV ??= 'test';
  await jest.run(args.filter((arg) => !isGateFlag(arg)));
}

function findJest(): Jest {
  const fromProject = createRequire(join(process.cwd(), 'package.json'));
  try {
    fromProject.resolve('jest');
  } catch {
    throw new HotatoError(
      'backend_unavailable',
      'Jest is not installed in this project. Run "npm install --save-dev jest".',
    );
  }
  return fromProject('jest') as Jest;
}
