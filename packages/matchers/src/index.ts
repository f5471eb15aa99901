// Only matchers may be exported as values: this whole module is passed to expect.extend().

import { defineMatcher } from './define.js';
import { toHaveCalledTool as haveCalledTool } from './to-have-called-tool.js';
import { toHaveNoIncidents as haveNoIncidents } from './to-have-no-incidents.js';
import { toHaveSaid as haveSaid } from './to-have-said.js';
import { toHoldThrough as holdThrough } from './to-hold-through.js';
import { toMatchLabel as matchLabel } from './to-match-label.js';
import { toPassConversationTest as passConversationTest } from './to-pass-conversation-test.js';
import { toRespondWithin as respondWithin } from './to-respond-within.js';
import { toYield as yields } from './to-yield.js';
import type { Matcher } from './types.js';

export type { MatcherContext, MatcherResult, PassRateOptions } from './matcher.js';
export type { ToolCallOptions } from './to-have-called-tool.js';
export type { IncidentOptions } from './to-have-no-incidents.js';
export type { SaidOptions } from './to-have-said.js';
export type { HoldOptions } from './to-hold-through.js';
export type { ResponseOptions } from './to-respond-within.js';
export type { YieldOptions } from './to-yield.js';
export type { HotatoMatchers, Matcher } from './types.js';

/**
 * For `expect.extend`: see `HotatoMatchers.toHoldThrough`.
 * @example expect.extend({ toHoldThrough });
 */
export const toHoldThrough: Matcher<'toHoldThrough'> = defineMatcher('toHoldThrough', holdThrough);

/**
 * For `expect.extend`: see `HotatoMatchers.toMatchLabel`.
 * @example expect.extend({ toMatchLabel });
 */
export const toMatchLabel: Matcher<'toMatchLabel'> = defineMatcher('toMatchLabel', matchLabel);

/**
 * For `expect.extend`: see `HotatoMatchers.toPassConversationTest`.
 * @example expect.extend({ toPassConversationTest });
 */
export const toPassConversationTest: Matcher<'toPassConversationTest'> = defineMatcher(
  'toPassConversationTest',
  passConversationTest,
);

/**
 * For `expect.extend`: see `HotatoMatchers.toRespondWithin`.
 * @example expect.extend({ toRespondWithin });
 */
export const toRespondWithin: Matcher<'toRespondWithin'> = defineMatcher('toRespondWithin', respondWithin);

/**
 * For `expect.extend`: see `HotatoMatchers.toYield`.
 * @example expect.extend({ toYield });
 */
export const toYield: Matcher<'toYield'> = defineMatcher('toYield', yields);

/**
 * For `expect.extend`: see `HotatoMatchers.toHaveNoIncidents`.
 * @example expect.extend({ toHaveNoIncidents });
 */
export const toHaveNoIncidents: Matcher<'toHaveNoIncidents'> = defineMatcher('toHaveNoIncidents', haveNoIncidents);

/**
 * For `expect.extend`: see `HotatoMatchers.toHaveSaid`.
 * @example expect.extend({ toHaveSaid });
 */
export const toHaveSaid: Matcher<'toHaveSaid'> = defineMatcher('toHaveSaid', haveSaid);

/**
 * For `expect.extend`: see `HotatoMatchers.toHaveCalledTool`.
 * @example expect.extend({ toHaveCalledTool });
 */
export const toHaveCalledTool: Matcher<'toHaveCalledTool'> = defineMatcher('toHaveCalledTool', haveCalledTool);
