import { hotato } from 'hotato/vitest/plugin';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [hotato()],
  test: {
    // Calls run in real time.
    testTimeout: 120_000,
    // A call that a busy machine spoilt has no verdict, so place it again. A failed verdict is never retried.
    retry: { count: 2, condition: /too busy/ },
  },
});
