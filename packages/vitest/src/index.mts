import { isReporterOn, refuseUnarmedGate } from '@hotato/gate';
import * as matchers from '@hotato/matchers';
import * as vitest from 'vitest';

declare module 'vitest' {
  interface Matchers extends matchers.HotatoMatchers<void> {}
}

refuseUnarmedGate(() => `Add plugins: [hotato()] from 'hotato/vitest/plugin' to the Vitest config.`);
vitest.expect.extend({ ...matchers });

// aroundEach came with Vitest 4.1.
if (isReporterOn() && 'aroundEach' in vitest) {
  const { withinVitestTask } = await import('@hotato/reporters');
  vitest.aroundEach((runTest, { task }) => withinVitestTask(task, runTest));
}
