import { HotatoError } from '@hotato/base';
import { hasRole, type PreparedTest } from '@hotato/conversation';
import { type CallerModelOptions, checkCallerModel, TURNS } from '@hotato/live';
import { type Command, Option } from 'commander';
import { isLive, type ScenarioFlags } from './live.js';
import { toFlag, toNumberParser } from './option.js';

export interface CallerFlags {
  readonly callerModel?: string;
  readonly callerProvider?: 'ollama' | 'openai';
  readonly callerEndpoint?: string;
  readonly callerEgressOptIn?: boolean;
  readonly callerTurns?: number;
}

const SETTINGS = ['callerProvider', 'callerEndpoint', 'callerEgressOptIn', 'callerTurns'] as const;

export function addCallerFlags(command: Command): Command {
  return command
    .optionsGroup('Caller flags:')
    .option('--caller-model <name>', 'the model that plays the caller of a test with no scenario')
    .addOption(
      new Option('--caller-provider <name>', "the API that the caller's model speaks (default: ollama)").choices([
        'ollama',
        'openai',
      ]),
    )
    .option('--caller-endpoint <url>', "the base URL of the caller's model; a key is read from HOTATO_CALLER_API_KEY")
    .option('--caller-egress-opt-in', "allow the caller's facts and the agent's words to leave this machine")
    .option('--caller-turns <n>', 'how many turns the caller may take (default: 10)', (text) =>
      toNumberParser(TURNS)(text),
    )
    .optionsGroup('');
}

export function readCallerModel(
  flags: CallerFlags & ScenarioFlags,
  tests: readonly PreparedTest[],
): CallerModelOptions | undefined {
  const { callerModel: model } = flags;
  const idle = SETTINGS.find((key) => flags[key] !== undefined);
  if (model === undefined) {
    if (!idle) return undefined;
    throw new HotatoError('usage_error', `${toFlag(idle)} needs a model. Add --caller-model, or leave it out.`);
  }
  if (!isLive(flags))
    throw new HotatoError(
      'usage_error',
      '--caller-model is for live calls. Add --agent-url or --live, or leave it out.',
    );
  if (!tests.some((test) => hasRole(test) && !test.scenarioPath))
    throw new HotatoError(
      'usage_error',
      '--caller-model would play no part. It plays a test that has a "caller" with a "goal", and no "scenario".',
    );
  const {
    callerProvider: provider,
    callerEndpoint: endpoint,
    callerEgressOptIn: egressOptIn,
    callerTurns: maxTurns,
  } = flags;
  const options = { model, provider, endpoint, egressOptIn, maxTurns };
  checkCallerModel('--caller-model', options);
  return options;
}
