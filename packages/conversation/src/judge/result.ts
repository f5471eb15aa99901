import { type ExitCode, exitCodeFor } from '@hotato/base';
import type { Rubric } from '@hotato/schema';
import { tallyResults } from '../assertions/run.js';
import type { Vote } from './vote.js';

/** The verdict on one rubric, with the votes behind it. */
export interface RubricResult extends Pick<Rubric, 'id' | 'kind' | 'dimension'> {
  readonly status: 'PASS' | 'FAIL' | 'INCONCLUSIVE' | 'ERROR';
  /** The judge's rationale, or why there is no verdict and what to do next. */
  readonly reason: string;
  /** Null, like `promptSha256`, if no judge was asked. */
  readonly model: string | null;
  readonly promptSha256: string | null;
  readonly votes: readonly (Vote & { readonly cached: boolean })[];
  /** What any vote cited: positions in the transcript, from 0, and ids of spans. */
  readonly citedTurns: readonly number[];
  readonly citedSpans: readonly string[];
}

const NO_JUDGE =
  'No judge was asked. Name a model with --judge-model, or in the "judge" option of runConversationTest().';
const FOR_A_PERSON = 'This rubric is for a person to review. Make it a judge_rubric to ask a model.';

export function notAsked({ id, kind, dimension }: Rubric, reason = NO_JUDGE): RubricResult {
  return {
    id,
    kind,
    ...(dimension && { dimension }),
    status: 'INCONCLUSIVE',
    reason: kind === 'human_rubric' ? FOR_A_PERSON : reason,
    model: null,
    promptSha256: null,
    votes: [],
    citedTurns: [],
    citedSpans: [],
  };
}

/** The results of a run without a judge. */
export function unjudged(rubrics: readonly Rubric[]): RubricResult[] {
  return rubrics.map((rubric) => notAsked(rubric));
}

/** Votes give a verdict only when they all agree. */
export function countVotes(
  votes: RubricResult['votes'],
): Pick<RubricResult, 'status' | 'reason' | 'votes' | 'citedTurns' | 'citedSpans'> {
  return {
    ...decide(votes),
    votes,
    citedTurns: [...new Set(votes.flatMap(({ turns }) => turns))].sort((a, b) => a - b),
    citedSpans: [...new Set(votes.flatMap(({ spans }) => spans))],
  };
}

function decide(votes: readonly Vote[]): Pick<RubricResult, 'status' | 'reason'> {
  const inconclusive = (reason: string) => ({ status: 'INCONCLUSIVE', reason }) as const;
  const [first] = votes;
  if (!first) return inconclusive('No vote was taken.');
  if (votes.some(({ verdict }) => verdict !== first.verdict)) {
    const verdicts = votes.map(({ verdict }) => verdict).join(', ');
    return inconclusive(`The votes are split (${verdicts}). Make the criterion more exact, or give it examples.`);
  }
  if (first.verdict === 'inconclusive') return inconclusive(`The judge could not tell: ${first.rationale}`);
  if (first.verdict === 'fail') return { status: 'FAIL', reason: first.rationale };
  if (votes.some(({ turns, spans }) => turns.length + spans.length === 0))
    return inconclusive('The judge voted pass but cited nothing. Make the criterion more exact, or try another model.');
  return { status: 'PASS', reason: first.rationale };
}

/** Advisory results never fail a run. At a gate, each must be a pass: a failure gives 1, and no verdict gives 2. */
export function rubricExitCode(results: readonly RubricResult[], { gated }: { gated: boolean }): ExitCode {
  return gated && results.length > 0 ? exitCodeFor(tallyResults(results)) : 0;
}
