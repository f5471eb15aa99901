import { hideAddresses } from '@hotato/base';
import { type Event, findPullRequestRun, readEvent, type WorkflowRun } from './event.js';
import { connectToGitHub, type GitHubClient, readHttpStatus } from './github.js';
import { log, warn } from './log.js';

export interface Comment {
  readonly body: string;
  /** The last line of `body`, which tells it from other comments. */
  readonly marker: string;
}

interface Thread {
  readonly owner: string;
  readonly repo: string;
  readonly issue_number: number;
}

/** Any key gives a marker of its own, and none can end the HTML comment. */
export function markerFor(key: string): string {
  const escaped = key.replace(/[^\w.-]|-(?=-)/g, (character) => `%${character.charCodeAt(0).toString(16)};`);
  return `<!-- hotato${escaped && `:${escaped}`} -->`;
}

/** Writes the pull request's comment. Whatever goes wrong is a warning: the verdict does not depend on it. */
export async function comment(content: Comment, token: string | undefined): Promise<void> {
  try {
    const event = await readEvent();
    const [pull, run] = [event.payload.pull_request, findPullRequestRun(event.payload)];
    if (!pull && !run) return log('There is no pull request to comment on.');
    if (!token) return warn('No comment was written, as "github-token" is empty. The report is in the job summary.');
    const client = await connectToGitHub(token);
    const number = run ? await pullRequestOfRun(client, event, run) : pull?.number;
    if (number === undefined) return log('No comment was written: the pull request is closed or has newer commits.');
    await write(client, { ...event.repo, issue_number: number }, content);
  } catch (error) {
    warn(`No comment was written: ${explain(error)} The report is in the job summary.`);
  }
}

/** A workflow_run event lists no pull request that comes from a fork. */
async function pullRequestOfRun(client: GitHubClient, { repo }: Event, run: WorkflowRun): Promise<number | undefined> {
  const { head_repository: fork, head_branch: branch, head_sha: sha } = run;
  const { data } = await client.rest.pulls.list({ ...repo, state: 'open', head: `${fork.owner.login}:${branch}` });
  return data.find(({ head }) => head.sha === sha)?.number;
}

async function write(client: GitHubClient, thread: Thread, { body, marker }: Comment, mayRepeat = true): Promise<void> {
  const id = await findOwn(client, thread, marker);
  const { owner, repo } = thread;
  try {
    if (id !== undefined) await client.rest.issues.updateComment({ owner, repo, comment_id: id, body });
    else await client.rest.issues.createComment({ ...thread, body, request: { retries: 0 } });
  } catch (error) {
    // A request that fails may still have made the comment, and one that was just found may be gone. So look again.
    const status = readHttpStatus(error) ?? 0;
    if (!mayRepeat || (id === undefined ? status < 500 : status !== 404)) throw error;
    await write(client, thread, { body, marker }, false);
  }
}

async function findOwn(client: GitHubClient, thread: Thread, marker: string): Promise<number | undefined> {
  const comments = await client.paginate(client.rest.issues.listComments, { ...thread, per_page: 100 });
  // A quote or a code block holds the marker too, but not as its last line.
  const marked = comments.filter(({ body = '' }) => body.trimEnd().split('\n').at(-1) === marker);
  if (marked.length === 0) return undefined;
  const login = await findLogin(client);
  return marked.find(({ user }) => user?.login === login)?.id;
}

/** REST tells only a person's token who it is. GraphQL tells an app's too. */
async function findLogin(client: GitHubClient): Promise<string> {
  try {
    return (await client.rest.users.getAuthenticated()).data.login;
  } catch (error) {
    if ((readHttpStatus(error) ?? 0) >= 500) throw error;
  }
  return client
    .graphql<{ viewer: { login: string } }>('{ viewer { login } }')
    .then(({ viewer }) => viewer.login.replace(/(\[bot\])?$/, '[bot]'))
    .catch(() => 'github-actions[bot]');
}

function explain(error: unknown): string {
  const message = hideAddresses(error instanceof Error ? error.message : String(error));
  const status = readHttpStatus(error);
  if (status === 429 || /rate limit/i.test(message)) return "GitHub's rate limit was reached. Run the job again later.";
  if (status === 401) return 'GitHub does not accept the token. Check "github-token".';
  if (status === 403 || status === 404)
    return `the token may not write to this pull request (${status}). Give the job "pull-requests: write". For a fork or Dependabot, see hotato's docs/reference/action.md.`;
  return `GitHub's API failed (${message.slice(0, 200) || status}).`;
}
