import { HotatoError, paragraphs } from '@hotato/base';
import {
  type Attempt,
  attemptOf,
  type Call,
  type Label,
  type ResponseBound,
  scoreCall,
  scoreResponses,
  tallyAttempts,
  timelineOf,
} from '@hotato/core';
import { describeTally, explainRefusal, explainResponses, explainScore, listWarnings } from '@hotato/render';
import type { Finding } from '@hotato/results';
import { noteFinding } from './findings.js';
import type { MatcherResult } from './matcher.js';

/** What a timing matcher makes of one call. */
export interface Judgement extends Attempt {
  readonly explain: () => string;
  /** Undefined if the call could not be completed. */
  readonly finding?: Extract<Finding, { readonly call: Call }>;
}

export function judgeLabel(call: Call, label: Label): Judgement {
  const score = scoreCall(call, label);
  return { ...attemptOf(score), finding: { call, score }, explain: () => explainScore(score, timelineOf(call)) };
}

export function judgeResponses(call: Call, bound: ResponseBound): Judgement {
  const responses = scoreResponses(call, bound);
  const finding = { call, responses, bound };
  if (responses.status === 'not-scorable') {
    const explain = (): string => paragraphs(explainRefusal(responses), listWarnings(responses.warnings).join('\n'));
    return { status: 'not-scorable', seconds: null, finding, explain };
  }
  const explain = (): string => explainResponses(responses, bound, timelineOf(call));
  return { status: responses.status, seconds: responses.gapSec, finding, explain };
}

/** Passes if enough of the subjects do. Where there is no verdict it throws, so that `.not` cannot make it a pass. */
export function matchEach<Subject>(
  hint: string,
  subjects: readonly Subject[],
  passRate: number | undefined,
  judge: (subject: Subject) => Judgement,
): MatcherResult {
  const judgements = subjects.map((subject) => {
    try {
      return judge(subject);
    } catch (error) {
      if (!(error instanceof HotatoError && error.code === 'call_failed')) throw error;
      return { status: 'not-scorable', seconds: null, explain: () => error.message } as Judgement;
    }
  });
  const tally = tallyAttempts(judgements, passRate);
  const { finding, explain } = judgements[tally.deciding] as Judgement;
  const isList = subjects.length > 1;
  if (finding) noteFinding({ ...finding, reliability: isList ? tally.reliability : undefined });
  const message = (): string =>
    paragraphs(hint, isList && `${describeTally(tally)}\nThis is run ${tally.deciding + 1}:`, explain());
  if (tally.status === 'not-scorable') throw new HotatoError('not_scorable', message());
  return { pass: tally.status === 'pass', message };
}
