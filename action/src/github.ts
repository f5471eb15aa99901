import type { getOctokit } from '@actions/github';
import { retry } from '@octokit/plugin-retry';
import { throttling } from '@octokit/plugin-throttling';

export type GitHubClient = ReturnType<typeof getOctokit>;

/** For all requests and waits together. The job summary holds the report too, so a comment is not worth more. */
const PATIENCE_SEC = 45;
const RETRIES = 2;

export async function connectToGitHub(token: string): Promise<GitHubClient> {
  const { getOctokit } = await import('@actions/github');
  const deadline = Date.now() + PATIENCE_SEC * 1000;
  const signal = AbortSignal.timeout(PATIENCE_SEC * 1000);
  const mayWait = (waitSec: number, _request: unknown, _client: unknown, retried: number): boolean =>
    retried < RETRIES && Date.now() + waitSec * 1000 < deadline;
  const options = {
    // A 429 is left to the throttling plugin, which obeys retry-after.
    retry: { retries: RETRIES, doNotRetry: [400, 401, 403, 404, 410, 422, 429, 451] },
    throttle: { onRateLimit: mayWait, onSecondaryRateLimit: mayWait },
  };
  const client = getOctokit(token, options, retry, throttling);
  client.hook.before('request', (options) => {
    options.request = { ...options.request, signal };
  });
  return client;
}

export const readHttpStatus = (error: unknown): number | undefined => (error as { status?: number }).status;
