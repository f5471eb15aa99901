import type { context } from '@actions/github';

/** What started the workflow. */
export type Event = typeof context;

/** Loaded late: the library parses the event's file as it loads, and a fault there must still set the outputs. */
export const readEvent = async (): Promise<Event> => (await import('@actions/github')).context;

export interface WorkflowRun {
  readonly id: number;
  readonly head_sha: string;
  readonly head_branch: string;
  readonly head_repository: { readonly owner: { readonly login: string } };
}

/** The run that a workflow_run event follows, if a pull request started it. */
export const findPullRequestRun = ({ workflow_run: run }: Event['payload']): WorkflowRun | undefined =>
  run?.event === 'pull_request' ? run : undefined;
