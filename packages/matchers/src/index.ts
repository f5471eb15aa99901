// Only matchers may be exported as values: this whole module is passed to expect.extend().
import { reported } from './findings.js';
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

export const toHoldThrough: typeof holdThrough = reported('toHoldThrough', holdThrough);
export const toMatchLabel: typeof matchLabel = reported('toMatchLabel', matchLabel);
export const toPassConversationTest: typeof passConversationTest = reported(
  'toPassConversationTest',
  passConversationTest,
);
export const toRespondWithin: typeof respondWithin = reported('toRespondWithin', respondWithin);
export const toYield: typeof yields = reported('toYield', yields);
export const toHaveNoIncidents: typeof haveNoIncidents = reported('toHaveNoIncidents', haveNoIncidents);
