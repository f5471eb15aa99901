// Only matchers may be exported as values: this whole module is passed to expect.extend().
export { type HoldOptions, toHoldThrough } from './to-hold-through.js';
export { toMatchLabel } from './to-match-label.js';
export { type PassRateOptions, toPassConversationTest } from './to-pass-conversation-test.js';
export { type ResponseOptions, toRespondWithin } from './to-respond-within.js';
export { toYield, type YieldOptions } from './to-yield.js';
export type { HotatoMatchers } from './types.js';
