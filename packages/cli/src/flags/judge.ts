import { TIME } from '@hotato/base';
import type { JudgeOptions } from '@hotato/conversation';
import { type Command, Option } from 'commander';
import { toNumberParser } from './option.js';

export interface JudgeFlags {
  readonly judgeModel?: string;
  readonly judgeProvider?: 'ollama' | 'openai';
  readonly judgeEndpoint?: string;
  readonly judgeEgressOptIn?: boolean;
  readonly judgeCache?: string | false;
  readonly judgeTimeout?: number;
  readonly gateJudge?: boolean;
}

export function addJudgeFlags(
  command: Command,
  gateHelp = 'let rubrics decide the exit code: each must pass',
): Command {
  return command
    .optionsGroup('Judge flags:')
    .option('--judge-model <name>', "the model that judges rubrics (default: each rubric's own)")
    .addOption(
      new Option('--judge-provider <name>', 'the API that the judge speaks (default: ollama)').choices([
        'ollama',
        'openai',
      ]),
    )
    .option('--judge-endpoint <url>', "the judge's base URL; a key is read from HOTATO_JUDGE_API_KEY")
    .option('--judge-egress-opt-in', 'allow the evidence to go to a judge that is not on this machine')
    .option('--judge-cache <dir>', "where the judge's answers are cached (default: .hotato/judge-cache)")
    .option('--no-judge-cache', 'ask the judge again, and cache nothing')
    .option(
      '--judge-timeout <seconds>',
      'how long to wait for each answer of the judge (default: 120)',
      toNumberParser(TIME),
    )
    .option('--gate-judge', gateHelp)
    .optionsGroup('');
}

/** Undefined if no flag asks for a judge, so that a test file alone never opens a connection. */
export function judgeFrom(flags: JudgeFlags): JudgeOptions | undefined {
  const options = {
    model: flags.judgeModel,
    provider: flags.judgeProvider,
    endpoint: flags.judgeEndpoint,
    egressOptIn: flags.judgeEgressOptIn,
    cache: flags.judgeCache,
    timeoutSec: flags.judgeTimeout,
  };
  return flags.gateJudge || Object.values(options).some((value) => value !== undefined) ? options : undefined;
}
