import type { Status } from '@hotato/base';
import { DIMENSION_GROUPS, describeReason, type Finding, tallyByDimension } from '@hotato/findings';
import { latestSide, type Pair } from '@hotato/findings/compare';
import { toTierJson } from '@hotato/report';
import type { ReleaseCompareJson, ReleaseJson } from '@hotato/schema';
import type { Release, Run } from './find.js';
import { isComparable } from './obstacles.js';
import type { Readiness } from './readiness.js';
import type { ReleaseSide } from './side.js';
import { toCheckId } from './stored-check.js';

const SPELT = { pass: 'PASS', fail: 'FAIL', inconclusive: 'INCONCLUSIVE' } as const;
const SPELT_ANSWERS = {
  ready: 'ready',
  'no-worse': 'no_worse',
  'not-ready': 'not_ready',
  'no-verdict': 'no_verdict',
} as const;

export const toReleaseJson = ({
  name,
  agent,
  createdAt,
  runs,
  brokenRuns,
  pass,
  fail,
  inconclusive,
}: Release): ReleaseJson => ({
  release_id: name,
  agent_id: agent,
  created_at: createdAt,
  runs,
  broken_runs: brokenRuns,
  counts: { pass, fail, inconclusive },
});

export const toRunJson = ({ id, name, isRequired, startedAt, state, pass, fail, inconclusive, ...run }: Run) => ({
  run_id: id,
  name,
  required_for_release: isRequired === 1,
  started_at: startedAt,
  state,
  counts: { pass, fail, inconclusive },
  discarded: run.discardedBy === null ? null : { by: run.discardedBy, reason: run.discardReason ?? '' },
});

const toSideJson = ({ release, checks }: ReleaseSide): ReleaseCompareJson['candidate'] => ({
  release_id: release.name,
  present: true,
  has_runs: true,
  runs: release.runs,
  conversations: checks.reduce((sum, { finding }) => sum + (finding.terms.takes ?? 1), 0),
  evaluations: checks.length,
  release: toReleaseJson(release),
});

/** One check in one dimension. */
interface DimensionChange {
  readonly pair: Pair;
  readonly dimension: string;
  readonly before?: Status;
  readonly after?: Status;
}

function splitByDimension(pair: Pair): DimensionChange[] {
  const [before, after] = [tallyByDimension(pair.before), tallyByDimension(pair.after)];
  return DIMENSION_GROUPS.filter((dimension) => before.has(dimension) || after.has(dimension)).map((dimension) => ({
    ...{ pair, dimension },
    before: before.get(dimension),
    after: after.get(dimension),
  }));
}

export function countByDimension({ pairs }: Pick<Readiness, 'pairs'>): ReleaseCompareJson['per_dimension'] {
  const shared = pairs.filter(({ before, after }) => before && after).flatMap(splitByDimension);
  const entries = DIMENSION_GROUPS.flatMap((wanted) => {
    const group = shared.filter(({ dimension }) => dimension === wanted);
    if (wanted === 'ungrouped' && group.length === 0) return [];
    const count = (side: 'before' | 'after', status: Status): number =>
      group.filter((each) => each[side] === status).length;
    const tabulate = (figure: (status: Status) => number): Record<Status, number> => ({
      pass: figure('pass'),
      fail: figure('fail'),
      inconclusive: figure('inconclusive'),
    });
    const counts = {
      baseline: tabulate((status) => count('before', status)),
      candidate: tabulate((status) => count('after', status)),
      delta: tabulate((status) => count('after', status) - count('before', status)),
    };
    return [[wanted, counts] as const];
  });
  return Object.fromEntries(entries);
}

export const hasChecks = ({ baseline, candidate }: ReleaseCompareJson['per_dimension'][string]): boolean =>
  [baseline, candidate].some((counts) => Object.values(counts).some(Boolean));

/** Where a new fault lies in a dimension that failed already, that dimension stands for it. */
function findNewlyFailing(pair: Pair): DimensionChange[] {
  const failing = splitByDimension(pair).filter(({ after }) => after === 'fail');
  const fresh = failing.filter(({ before }) => before !== 'fail');
  return fresh.length > 0 ? fresh : failing;
}

const identify = (finding: Finding) => ({ scenario_id: finding.subject.id, check_id: toCheckId(finding) });

const toChangeJson = ({ pair, dimension, before, after }: DimensionChange) => ({
  ...identify(latestSide(pair)),
  dimension,
  baseline: before ? SPELT[before] : null,
  candidate: after ? SPELT[after] : null,
});

const toEntryJson = (pair: Pair) => ({
  ...identify(latestSide(pair)),
  reasons: latestSide(pair).reasons.map(describeReason),
});

export function toReadinessJson(readiness: Readiness): Omit<ReleaseCompareJson, 'kind' | 'workspace'> {
  const { answer, review, candidate, base, pairs, groups, obstacles, notes, requiredSuites } = readiness;
  const changes = pairs
    .filter(({ before, after }) => before && after && (before.status !== 'pass' || after.status !== 'pass'))
    .flatMap(splitByDimension)
    .filter(({ before, after }) => before !== after);
  return {
    version: 1,
    ready: answer === 'ready',
    answer: SPELT_ANSWERS[answer],
    status: review.status === 'error' ? 'inconclusive' : review.status,
    obstacles: obstacles.map(({ code, effect, text, nextStep = null }) => ({
      code,
      effect,
      text,
      next_step: nextStep,
    })),
    notes,
    baseline: base ? toSideJson(base) : null,
    candidate: toSideJson(candidate),
    comparable: isComparable(readiness),
    per_dimension: countByDimension(readiness),
    new_failures: groups.newFailures.flatMap(findNewlyFailing).map(toChangeJson),
    fixed_since: changes
      .filter(({ pair, before, after }) => !pair.doubt && before === 'fail' && after === 'pass')
      .map(toChangeJson),
    scenario_changes: changes.map(toChangeJson),
    still_failing: groups.stillFailing.map(toEntryJson),
    inconclusive: groups.undecided.map(toEntryJson),
    dropped: groups.dropped.map((pair) => identify(latestSide(pair))),
    loosened: groups.loosened.map((pair) => ({
      ...toEntryJson(pair),
      reasons: pair.termChanges.map(({ text }) => text),
    })),
    required_suites: requiredSuites.map(({ name, status, isMocked }) => ({ suite_id: name, status, mocked: isMocked })),
    ...toTierJson(pairs.flatMap(({ after }) => after ?? [])),
    exit_code: review.exitCode,
  };
}
