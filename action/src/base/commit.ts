import { HotatoError } from '@hotato/base';
import { type Event, findPullRequestRun } from '../event.js';
import { type Git, NoBase } from './git.js';

/** The commit that two revisions last had in common, if it can be found. */
export type MergeBase = (head: string, other: string) => string | undefined;

interface Head {
  readonly sha: string;
  readonly parents: readonly string[];
}

const isCommit = (value: unknown): value is string =>
  typeof value === 'string' && /^(?!0+$)[\da-f]{40,64}$/.test(value);

/** From the commit itself, since a shallow clone hides its parents from every other command. */
export function readHead(git: Git): Head {
  const [header = ''] = git.run('cat-file', 'commit', 'HEAD').split('\n\n');
  return { sha: git.run('rev-parse', 'HEAD'), parents: header.match(/(?<=^parent )\w+/gm) ?? [] };
}

/** These events check out the base branch by default, whose pass would be taken for the pull request's. */
export function refuseWrongCheckout({ eventName, payload }: Event, { sha, parents }: Head): void {
  const wanted =
    eventName === 'pull_request_target' ? payload.pull_request?.head?.sha : findPullRequestRun(payload)?.head_sha;
  if (wanted === undefined || [sha, ...parents].includes(wanted)) return;
  throw new HotatoError(
    'usage_error',
    `This ${eventName} event has not checked out the pull request. Run the step on pull_request, or give it only "results".`,
  );
}

/** The commit that the checked-out one would be, but for the change under test. */
export function findBaseCommit(event: Event, head: Head, mergeBase: MergeBase): string {
  const base = propose(event, head, mergeBase);
  if (!isCommit(base)) throw new NoBase(`This ${event.eventName} event has no earlier commit to compare with.`);
  // Against itself, no failure would ever be new.
  if (base === head.sha) throw new NoBase('The commit that is checked out is the base itself.');
  return base;
}

function propose({ eventName, payload, sha, ref }: Event, head: Head, mergeBase: MergeBase): unknown {
  if (payload.pull_request) {
    const [baseTip, headTip] = [payload.pull_request.base?.sha, payload.pull_request.head?.sha];
    const isTestMerge = head.parents[1] === headTip || (head.sha === sha && head.sha !== headTip);
    // The event's base can be older than the one that GitHub merged into.
    if (head.parents.length === 2 && isTestMerge) return head.parents[0];
    // Against the tip, what the base branch has gained since would look deleted.
    return isCommit(baseTip) && (mergeBase(head.sha, baseTip) ?? baseTip);
  }
  if (eventName === 'merge_group') return payload.merge_group?.base_sha;
  if (eventName !== 'push') return undefined;
  const trunk = payload.repository?.default_branch;
  if (!trunk || ref === `refs/heads/${trunk}`) return payload.before;
  // Against the branch's own last push, pushing again would make any failure an old one.
  return mergeBase(head.sha, `refs/heads/${trunk}`);
}
