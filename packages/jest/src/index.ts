import { quoteCommand } from '@hotato/base';
import { refuseUnarmedGate } from '@hotato/gate';
import * as matchers from '@hotato/matchers';
import { expect } from '@jest/globals';

declare module 'expect' {
  interface Matchers<R> extends matchers.HotatoMatchers<R> {}
}

declare global {
  namespace jest {
    interface Matchers<R> extends matchers.HotatoMatchers<R> {}
  }
}

refuseUnarmedGate(
  () =>
    `Use preset: 'hotato', or spread require('hotato/jest-preset') into the Jest config, or run ${quoteCommand('jest')}.`,
);
expect.extend({ ...matchers });
