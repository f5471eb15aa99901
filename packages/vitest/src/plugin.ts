import { armGate, guardResults } from '@hotato/gate';

// On import, since the config may throw before it calls hotato().
guardResults();

/** A Vitest plugin. It names no type of Vite or Vitest, so that it fits every version of them. */
export interface HotatoPlugin {
  readonly name: string;
  config(): object;
  configureVitest(): void;
}

/**
 * Registers the matchers in every test file, and runs the suite gate for `vitest run -- --hotato-suite`.
 * @example
 * import { defineConfig } from 'vitest/config';
 *
 * export default defineConfig({ plugins: [hotato()] });
 */
export function hotato(): HotatoPlugin {
  return {
    name: 'hotato',
    config: () => ({ test: { setupFiles: ['hotato/vitest'] } }),
    configureVitest: () => armGate(),
  };
}
