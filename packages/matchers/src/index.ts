// Only matchers may be exported as values: this whole module is passed to expect.extend().
import { type Defined, defineMatcher } from './define.js';
import { toHaveNoIncidents as haveNoIncidents } from './to-have-no-incidents.js';
import { toHoldThrough as holdThrough } from './to-hold-through.js';
import { toMatchLabel as matchLabel } from './to-match-label.js';
import { toPassConversationTest as passConversationTest } from './to-pass-conversation-test.js';
import { toRespondWithin as respondWithin } from './to-respond-within.js';
import { toYield as yields } from './to-yield.js';

export type { PassRateOptions } from './matcher.js';
export type { IncidentOptions } from './to-have-no-incidents.js';
export type { HoldOptions } from './to-hold-through.js';
export type { ResponseOptions } from './to-respond-within.js';
export type { YieldOptions } from './to-yield.js';
export type { HotatoMatchers } from './types.js';

export const toHoldThrough: Defined<typeof holdThrough> = defineMatcher('toHoldThrough', holdThrough);
export const toMatchLabel: Defined<typeof matchLabel> = defineMatcher('toMatchLabel', matchLabel);
export const toPassConversationTest: Defined<typeof passConversationTest> = defineMatcher(
  'toPassConversationTest',
  passConversationTest,
);
export const toRespondWithin: Defined<typeof respondWithin> = defineMatcher('toRespondWithin', respondWithin);
export const toYield: Defined<typeof yields> = defineMatcher('toYield', yields);
export const toHaveNoIncidents: Defined<typeof haveNoIncidents> = defineMatcher('toHaveNoIncidents', haveNoIncidents);
