import { HotatoError, type Reliability } from '@hotato/base';
import type { ConversationResult } from '@hotato/conversation';
import {
  type Call,
  type Incident,
  isCall,
  isFixture,
  type Refusal,
  type ResponseBound,
  type ResponseVerdict,
  type Score,
  timelineOf,
} from '@hotato/core';
import type { Check } from '../check.js';
import { evidenceOfTest, outcomeOfTest } from './conversation.js';
import { evidenceOf } from './evidence.js';
import { type Outcome, outcomeOfIncidents, outcomeOfRefusal, outcomeOfResponses, outcomeOfScore } from './timing.js';

interface OfCall {
  /** Of several calls, the one to show. */
  readonly call: Call;
  /** Over all of them. */
  readonly reliability?: Reliability;
}

/** What a matcher measured. */
export type Finding =
  | (OfCall & { readonly score: Score })
  | (OfCall & { readonly responses: ResponseVerdict | Refusal; readonly bound: ResponseBound })
  | (OfCall & { readonly incidents: readonly Incident[] | Refusal })
  | { readonly conversation: ConversationResult };

/** One use of a matcher. */
export interface Match {
  readonly matcher: string;
  readonly received: unknown;
  readonly isNot: boolean;
  /** Undefined if it threw before it had measured anything. */
  readonly finding?: Finding;
  readonly ending: { readonly pass: boolean } | { readonly error: unknown };
}

/** A check that does not know its test yet. */
export interface MatchRecord extends Outcome, Pick<Check, 'evidence'> {
  /** The matcher, and the fixture or conversation test that it was given. */
  readonly assertion: string;
}

export function recordOfMatch(match: Match): MatchRecord {
  const { matcher, received, isNot, finding } = match;
  const conversation = finding && 'conversation' in finding ? finding.conversation : undefined;
  const subject = conversation?.test.id ?? [received].flat().find(isFixture)?.id;
  const calls = [received].flat().filter(isCall);
  const shown = finding && 'call' in finding ? [finding.call] : [];
  return {
    assertion: `${isNot ? 'not.' : ''}${matcher}${subject === undefined ? '' : `(${subject})`}`,
    evidence: conversation ? evidenceOfTest(conversation) : evidenceOf(calls.length > 0 ? calls : shown),
    ...outcomeOfMatch(match),
  };
}

function outcomeOfMatch({ finding, ending, isNot }: Match): Outcome {
  const found = finding && outcomeOfFinding(finding);
  const { reasons = [], measurements = [], reliability } = found ?? {};
  if ('error' in ending)
    return { measurements, reasons: [describeError(ending.error)], ...found, status: 'inconclusive' };
  const status = ending.pass === isNot ? 'fail' : 'pass';
  if (!isNot) return { ...found, reasons, measurements, status };
  // The bounds and the advice are for the opposite of what was asked.
  return {
    status,
    reasons: ['Asserted with .not.', ...reasons],
    measurements: measurements.map((measurement) => ({ ...measurement, bound: null })),
    reliability,
  };
}

function outcomeOfFinding(finding: Finding): Outcome {
  if ('conversation' in finding) return outcomeOfTest(finding.conversation);
  const { reliability } = finding;
  const outcome = outcomeOfTiming(finding);
  if (!reliability) return outcome;
  return {
    ...outcome,
    reliability,
    reasons: [`${reliability.passes} of ${reliability.runs} calls passed.`, ...outcome.reasons],
  };
}

function outcomeOfTiming(finding: Extract<Finding, OfCall>): Outcome {
  const timeline = timelineOf(finding.call);
  if ('score' in finding) return outcomeOfScore(finding.score, timeline);
  if ('incidents' in finding)
    return 'nextStep' in finding.incidents
      ? outcomeOfRefusal(finding.incidents)
      : outcomeOfIncidents(finding.incidents, timeline);
  const { responses, bound } = finding;
  return 'nextStep' in responses ? outcomeOfRefusal(responses) : outcomeOfResponses(responses, bound, timeline);
}

/** Someone else's error, or what an assertion saw, may quote the call. */
function describeError(error: unknown): string {
  if (!(error instanceof HotatoError)) return "The matcher threw an error. See the test runner's output.";
  return error.code === 'failed_assertions'
    ? `The contract's own assertions do not pass. See them with "hotato contract verify".`
    : error.message;
}
