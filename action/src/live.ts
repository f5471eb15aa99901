import { HotatoError } from '@hotato/base';
import type { Report } from '@hotato/findings';
import {
  LIVE_SETTINGS,
  type LiveSetting,
  type LiveSettings,
  readLiveRequest,
  SCENARIO_SETTINGS,
  withAgent,
} from '@hotato/run';
import { type Event, readEvent } from './event.js';
import { readInput } from './inputs.js';

/** The step's inputs and the runner's own tokens. A server that a `run` step started would have neither. */
const WITHHELD = /^(INPUT_|ACTIONS_(RUNTIME|ID)_TOKEN)/;

/** Only someone who can write to the repository can start a run with one of these. */
const TRUSTED_EVENTS = ['push', 'schedule', 'workflow_dispatch', 'release'];

const toInputs = (settings: readonly string[]): string[] => settings.filter((name) => name !== 'live');

/** What a source reads to replay its moments, and to play its scenarios. */
export const LIVE_INPUTS: readonly string[] = toInputs(Object.keys(LIVE_SETTINGS));
export const SCENARIO_INPUTS: readonly string[] = ['agent', ...toInputs(SCENARIO_SETTINGS), 'pass-rate'];

/** The input that names an agent to call. */
export const findAgentInput = (): string | undefined => ['config', 'agent-url'].find((name) => readInput(name));

export const hasLiveInput = (): boolean => findAgentInput() !== undefined;

/** Runs `work` while the agent that the inputs name, if any, can be called. */
export async function withNamedAgent(work: (live: LiveSettings | undefined) => Promise<Report>): Promise<Report> {
  const request = readLiveRequest(readSetting, (name) => `"${name === 'live' ? 'config' : name}"`);
  if (request?.config !== undefined) refusePullRequestConfig(await readEvent());
  return withAgent(request, work, { withheld: WITHHELD });
}

/** A workflow may keep its `agent-wait` for a run whose agent is "none". */
const readSetting = (name: LiveSetting): string | undefined =>
  name === 'live' || (name === 'agent-wait' && !hasLiveInput()) ? undefined : readInput(name);

function refusePullRequestConfig(event: Event): void {
  if (!mayRunForkWithSecrets(event)) return;
  throw new HotatoError(
    'usage_error',
    `"config" is refused on this ${event.eventName} event. A config is code, and one from a pull request would run with the repository's secrets and token. Run the step on pull_request, or call a deployed agent with "agent-url".`,
  );
}

export const mayRunForkWithSecrets = ({ eventName, payload }: Event): boolean =>
  eventName === 'pull_request_target' ||
  eventName === 'issue_comment' ||
  (eventName === 'workflow_run' && !TRUSTED_EVENTS.includes(payload.workflow_run?.event));
