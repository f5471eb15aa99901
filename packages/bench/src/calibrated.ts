import { buzz } from '@hotato/live/testing';

/** An agent whose delays are known, in seconds. */
export const CALIBRATED = { stopAfter: 0.4, answerAfter: 0.8, greeting: buzz(1), reply: buzz(5) } as const;
