import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** These place calls in real time, and a busy machine gives a call no verdict. They run last, two files at a time. */
const REAL_TIME = ['packages/live/src/transports/*.test.ts', 'test/live/*.test.ts'];
const ALL = ['packages/*/src/**/*.test.ts', 'corpus/src/**/*.test.ts', 'test/**/*.test.ts'];
const testTimeout = 120_000;
/** The default leaves a core free, which on two is half the machine. */
const maxWorkers = availableParallelism();
/** These tests fail matchers on purpose. Their pages are tested in projects of their own. */
const env = { HOTATO_FAILURES: 'off' };

// Reading these can take longer than starting Node, which the tests do thousands of times. None of them uses TLS.
delete process.env.NODE_EXTRA_CA_CERTS;

export default defineConfig({
  test: {
    globalSetup: 'test/support/pack.ts',
    projects: [
      { test: { name: 'offline', include: ALL, exclude: REAL_TIME, testTimeout, env, maxWorkers } },
      {
        test: {
          name: 'real time',
          include: REAL_TIME,
          testTimeout,
          env,
          maxWorkers: 2,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
