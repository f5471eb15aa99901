import { refuseUnarmedGate } from '@hotato/gate';
import * as matchers from '@hotato/matchers';
import { expect } from 'vitest';

declare module 'vitest' {
  interface Matchers extends matchers.HotatoMatchers<void> {}
}

refuseUnarmedGate(`Add plugins: [hotato()] from 'hotato/vitest/plugin' to the Vitest config.`);
expect.extend({ ...matchers });
