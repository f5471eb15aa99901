import { armGate } from '@hotato/gate';

export interface HotatoPlugin {
  readonly name: string;
  config(): object;
  configureVitest(): void;
}

/** Registers the matchers in every test file, and runs the suite gate for `vitest run -- --hotato-suite`. */
export function hotato(): HotatoPlugin {
  return {
    name: 'hotato',
    config: () => ({ test: { setupFiles: ['hotato/vitest'] } }),
    configureVitest: () => armGate(),
  };
}
