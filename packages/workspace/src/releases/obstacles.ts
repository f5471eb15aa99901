import { counted, type Status } from '@hotato/base';
import { describeReason, hasReason } from '@hotato/findings';
import { hasWorsened } from '@hotato/findings/compare';
import { objectToEvidence } from './evidence.js';
import type { Run } from './find.js';
import type { Compared } from './readiness.js';
import { listBrokenRuns, type RequiredSuite } from './runs.js';
import { isBreak } from './stored-check.js';
import { nameSome } from './words.js';

/** A reason why a release is not ready. */
export interface Obstacle {
  readonly code:
    | 'new_failures'
    | 'required_suite'
    | 'nothing_in_common'
    | 'dropped'
    | 'loosened'
    | 'broken_run'
    | 'inconclusive'
    | 'weak_evidence'
    | 'broken_base'
    | 'old_failures'
    | 'no_agent_evidence'
    | 'mocked_checks'
    | 'discarded_failures'
    | 'other_agent'
    | 'unnamed_agent';
  /** What it does to the verdict. One that leaves a pass still keeps the release from being called ready. */
  readonly effect: Status;
  readonly text: string;
  readonly nextStep?: string;
  /** The run to discard, should it never be mended. */
  readonly runId?: number;
}

export type MaybeObstacle = Obstacle | false | undefined;

const GRAVITY: readonly Status[] = ['fail', 'inconclusive', 'pass'];

/** Such as "1 check fails" or "2 checks fail". */
const countChecks = ({ length }: readonly unknown[], one: string, many: string): string =>
  `${counted(length, 'check')} ${length === 1 ? one : many}`;

/** It only explains the review's verdict, and adds what that leaves unsaid. */
export const listObstacles = (compared: Compared): Obstacle[] =>
  [...objectToChecks(compared), ...objectToRuns(compared), ...objectToEvidence(compared)]
    .flatMap((found) => found || [])
    .sort((a, b) => GRAVITY.indexOf(a.effect) - GRAVITY.indexOf(b.effect));

export const isComparable = ({ pairs }: Pick<Compared, 'pairs'>): boolean =>
  pairs.some(({ before, after }) => before && after);

function objectToChecks({ base, pairs, groups, review }: Compared): MaybeObstacle[] {
  const { newFailures, dropped, loosened, stillFailing } = groups;
  const undecided = groups.undecided.filter(({ after }) => !hasReason(after, 'weak-evidence'));
  const earlier = base?.release.name;
  const worse = stillFailing.filter(hasWorsened).length;
  return [
    newFailures.length > 0 && {
      code: 'new_failures',
      effect: 'fail',
      text: `${countChecks(newFailures, 'fails', 'fail')}${base ? ` in a way that ${earlier} did not show` : ''}.`,
    },
    dropped.length > 0 && {
      code: isComparable({ pairs }) ? 'dropped' : 'nothing_in_common',
      effect: 'fail',
      text: isComparable({ pairs })
        ? `${counted(dropped.length, 'check')} ran in ${earlier}, and not in this release.`
        : `It has no check in common with ${earlier}, so nothing was compared.`,
      nextStep: 'Record the missing suites or shards under this release.',
    },
    loosened.length > 0 && {
      code: 'loosened',
      effect: 'fail',
      text: `${countChecks(loosened, 'has', 'have')} looser terms or weaker evidence than in ${earlier}.`,
      nextStep: 'Judge both releases by the same terms.',
    },
    undecided.length > 0 && {
      code: 'inconclusive',
      effect: 'inconclusive',
      text: `${countChecks(undecided, 'has', 'have')} no verdict, which may hide a failure.`,
    },
    stillFailing.length > 0 && {
      code: 'old_failures',
      effect: review.rules.failOn === 'failure' ? 'fail' : 'pass',
      text: `${countChecks(stillFailing, 'fails', 'fail')} that failed in ${earlier} too${worse > 0 ? `, and ${worse} got worse` : ''}.`,
    },
  ];
}

function objectToRuns({ candidate, base, requiredSuites, unrepeated, splitNames }: Compared): MaybeObstacle[] {
  const breaks = candidate.checks.filter(({ finding }) => isBreak(finding));
  const explain = ({ id, state }: Run): string => {
    if (state === 'unfinished') return 'stopped early, or is still going.';
    const reasons = breaks.find(({ runId }) => runId === id)?.finding.reasons ?? [];
    return `broke. ${reasons.map(describeReason).join(' ')}`.trim();
  };
  return [
    ...requiredSuites.map(objectToSuite),
    ...listBrokenRuns(candidate.runs).map(
      (run): Obstacle => ({
        code: 'broken_run',
        effect: 'inconclusive',
        text: `Run ${run.id}, "${run.name}", ${explain(run)}`,
        nextStep:
          run.state === 'unfinished'
            ? 'Run the same command again, or discard that run.'
            : 'Record it again, and discard that run.',
        runId: run.id,
      }),
    ),
    ...listBrokenRuns(base?.runs ?? []).map(
      (run): Obstacle => ({
        code: 'broken_base',
        effect: 'inconclusive',
        text: `Run ${run.id} of ${base?.release.name}, "${run.name}", is not complete, so a dropped or loosened check would go unseen.`,
        nextStep: 'Compare with another release, or discard that run.',
        runId: run.id,
      }),
    ),
    ...splitNames.map(
      (name): Obstacle => ({
        code: 'unnamed_agent',
        effect: 'inconclusive',
        text: `Some runs under ${name} name an agent and some do not, so only a part of it was compared.`,
        nextStep: 'Record every run with the same --agent-name, and discard the others.',
      }),
    ),
    unrepeated.length > 0 && {
      code: 'discarded_failures',
      effect: 'pass',
      text: `${counted(unrepeated.length, 'check')} failed in a discarded run, and did not run again: ${nameSome(unrepeated)}.`,
      nextStep: 'Record that run again.',
    },
  ];
}

function objectToSuite({ name, status }: RequiredSuite): MaybeObstacle {
  if (status === 'pass') return false;
  const outcome = { fail: 'fails', inconclusive: 'has no verdict', missing: 'did not run' }[status];
  return {
    code: 'required_suite',
    effect: status === 'missing' ? 'fail' : status,
    text: `The required suite "${name}" ${outcome}.`,
  };
}
