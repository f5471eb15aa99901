import { counted, quoteCommand } from '@hotato/base';
import { type Finding, gradeAll, hasReason, selectBelow } from '@hotato/findings';
import { latestSide, type Pair } from '@hotato/findings/compare';
import type { Store } from '../store/index.js';
import { listResults, type Release } from './find.js';
import type { MaybeObstacle } from './obstacles.js';
import type { Compared } from './readiness.js';
import { isStandIn } from './stored-check.js';
import { nameSome } from './words.js';

/** A stored call may be of any release, unless it has taken the place of the base's. */
function hasOtherStoredCall({ before, after, isSame, doubt }: Pair): boolean {
  if (!before || !after || after.evidence.kind === 'live' || isStandIn(after) || doubt !== undefined) return false;
  const [was, is] = [before.terms.transcript?.words, after.terms.transcript?.words];
  return isSame === false || (was !== undefined && is !== undefined && was !== is);
}

/** What the candidate's checks show of the agent as it is now. */
export interface Freshness {
  /** Whether any check rests on a call that this release may have made. */
  readonly showsAgent: boolean;
  /** Checks that look fixed, on the very recording or words that an earlier release had. */
  readonly staleFixes: readonly Finding[];
}

/** A stored call that differs from the base's may still be left over from a release before that. */
export async function judgeFreshness(
  store: Store,
  earlier: readonly Release[],
  pairs: readonly Pair[],
): Promise<Freshness> {
  const staleFixes: Finding[] = [];
  let showsAgent = pairs.some(({ after }) => after?.evidence.kind === 'live');
  for (const pair of pairs.filter(hasOtherStoredCall)) {
    const [finding, isFix] = [latestSide(pair), pair.change === 'fixed'];
    if (showsAgent && !isFix) continue;
    const isStale = (await listResults(store, earlier, finding)).some(
      (old) => identifyCall(old) === identifyCall(finding),
    );
    if (!isStale || identifyCall(finding) === undefined) showsAgent = true;
    else if (isFix) staleFixes.push(finding);
  }
  return { showsAgent, staleFixes };
}

function identifyCall({ evidence, terms }: Finding): string | undefined {
  const marks = [evidence.sha256, terms.transcript?.words];
  return evidence.kind !== 'live' && marks.some(Boolean) ? marks.join() : undefined;
}

export function objectToEvidence({ candidate, base, pairs, mocked, review, freshness }: Compared): MaybeObstacle[] {
  const { release, checks, heldKeys } = candidate;
  const made = pairs.flatMap(({ after }) => after ?? []);
  const below = new Set(selectBelow(made, review.rules.minEvidence));
  const weak = made.filter((finding) => below.has(finding) || hasReason(finding, 'weak-evidence'));
  // A release keeps a check's worst result, so no later pass replaces one that its own run withdrew.
  const runId = checks.find(({ finding }) => hasReason(finding, 'weak-evidence') && !heldKeys?.has(finding.key))?.runId;
  const raise = gradeAll(weak).limits[0]?.nextStep;
  return [
    weak.length > 0 && {
      code: 'weak_evidence',
      effect: 'inconclusive',
      text: `The evidence of ${counted(weak.length, 'check')} is below the tier that was asked for: ${nameSome(weak)}.`,
      nextStep:
        runId === undefined
          ? raise
          : `${raise} Then drop run ${runId}, which withdrew its own pass, with ${quoteCommand(`release discard ${runId} --reason REASON`)}.`,
    },
    weak.length === 0 &&
      made.length > 0 &&
      !freshness.showsAgent && {
        code: 'no_agent_evidence',
        effect: 'pass',
        text: made.every(isStandIn)
          ? 'Every check ran on a mock or a bundled call, so none shows what the agent does.'
          : 'No check rests on a live call, or on one that was recorded again, so none shows what this release does.',
        nextStep: 'Record a run with --live or --agent-url.',
      },
    freshness.showsAgent &&
      freshness.staleFixes.length > 0 && {
        code: 'no_agent_evidence',
        effect: 'pass',
        text: `An earlier release had the very same call for ${counted(freshness.staleFixes.length, 'fixed check')}, so nothing shows the fix: ${nameSome(freshness.staleFixes)}.`,
        nextStep: 'Record the call again with this release, or record a run with --live or --agent-url.',
      },
    base &&
      base.release.agent !== release.agent && {
        code: 'other_agent',
        effect: 'pass',
        text: `It is a release of the agent "${release.agent}", and ${base.release.name} is one of "${base.release.agent}".`,
      },
    mocked.length > 0 &&
      !made.every(isStandIn) && {
        code: 'mocked_checks',
        effect: 'pass',
        text: `${counted(mocked.length, 'check')} ran only on a mock or a bundled call: ${nameSome(mocked)}.`,
        nextStep: 'Record the same with --live or --agent-url.',
      },
  ];
}
