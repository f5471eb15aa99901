import type { CallClock } from '@hotato/conversation';
import { type OpenCall, recentCalls } from '../open-calls.js';
import { Claimant, type Ownership } from './claim.js';
import { type ReceivedSpan, type Receiver, toKey } from './receiver.js';

/** An agent may end its span of a call a moment before the caller notices that it is over. */
const EARLY_END_SEC = 1;

export type Claims = Readonly<Record<Ownership, readonly ReceivedSpan[]>> & {
  readonly orphans: readonly ReceivedSpan[];
};

/** The spans that have come since a call joined, by how surely they are its own. `orphans` are those of its own that lack a parent. */
export function sortSpans({ arrivals }: Receiver, call: OpenCall, joinedSec: number): Claims {
  const claimant = new Claimant(call, arrivals, recentCalls());
  const claims: Record<Ownership, ReceivedSpan[]> = {
    marked: [],
    timed: [],
    likely: [],
    unlikely: [],
    unsure: [],
    foreign: [],
  };
  for (const span of arrivals.values()) if (span.arrivedSec >= joinedSec) claims[claimant.claim(span)].push(span);
  return { ...claims, orphans: [...claims.marked, ...claims.timed].filter((span) => !claimant.hasParent(span)) };
}

/** What is known, after a call, of how much of its trace has come. */
export interface TraceSurvey {
  readonly own: readonly ReceivedSpan[];
  /** The spans whose coming shows that the agent was still at work on the call. */
  readonly signs: readonly ReceivedSpan[];
  /** Whether a span that lasts the call has come. */
  readonly hasRoot: boolean;
  /** Whether a span is known to be open still, or on its way. It may be a tool's. */
  readonly lacksParent: boolean;
  /** Whether some spans that matter may be this call's or another's. */
  readonly isAmbiguous: boolean;
}

export interface CallEnd {
  readonly clock: CallClock;
  readonly lengthSec: number;
  /** Milliseconds since 1970. */
  readonly endedMs: number;
}

export function surveyTrace(claims: Claims, { clock, lengthSec, endedMs }: CallEnd): TraceSurvey {
  const { marked, timed, likely, unlikely, unsure, orphans } = claims;
  const own = [...marked, ...timed];
  const roots = own.filter(
    ({ startMs, endMs }) =>
      clock.fromStamp(startMs) <= lengthSec / 2 && clock.fromStamp(endMs) >= lengthSec - EARLY_END_SEC,
  );
  const [hasRoot, outside] = [roots.length > 0, new Set(roots.map(toParentKey))];
  // An agent's health checks and other chores go on after the call.
  const signs = [...marked, ...likely, ...timed.filter(({ isAction, startMs }) => isAction || startMs <= endedMs)];
  const isSign = new Set(signs);
  const matters = ({ isAction }: ReceivedSpan): boolean => isAction || own.length + likely.length === 0;
  const isMarkedRoot = roots.some((root) => marked.includes(root));
  return {
    own,
    signs,
    hasRoot,
    lacksParent:
      likely.length > 0 ||
      orphans.some((span) => isSign.has(span) && !outside.has(toParentKey(span))) ||
      (!isMarkedRoot && unlikely.some(matters)),
    isAmbiguous: unsure.some(matters),
  };
}

const toParentKey = ({ traceId, parentId = '' }: ReceivedSpan): string => toKey(traceId, parentId);
