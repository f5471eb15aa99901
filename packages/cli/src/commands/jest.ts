import { createRequire } from 'node:module';
import { join } from 'node:path';
import { HotatoError } from '@hotato/core';
import { armGate, isGateFlag } from '@hotato/gate';

interface Jest {
  run(args: string[]): Promise<void>;
}

/** Hands over to the project's own Jest, which rejects a bare --hotato-suite, and runs the gate after it. */
export async function runJest(args: readonly string[]): Promise<void> {
  const jest = findJest();
  armGate(args);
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
