import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['packages/*/src/**/*.test.ts', 'corpus/src/**/*.test.ts', 'test/**/*.test.ts'],
    globalSetup: 'test/support/pack.ts',
    testTimeout: 60_000,
  },
});
