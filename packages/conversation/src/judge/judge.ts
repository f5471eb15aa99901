import { checkOptions, HotatoError, hideAddresses } from '@hotato/base';
import { inTime, printable } from '@hotato/base/http';
import type { Rubric } from '@hotato/schema';
import { JUDGE, JUDGE_RULES, type JudgeFunction, type JudgeOptions, type JudgeRequest } from './options.js';
import { askChatModel, type ChatServer, locateChatModel } from './providers/index.js';

export interface Judge {
  /** What tells its votes from another judge's in the cache. */
  readonly identity: string;
  readonly cache: string | false;
  /** Undefined if none was named. */
  modelFor(rubric: Rubric): string | undefined;
  ask(request: Omit<JudgeRequest, 'signal'>): Promise<unknown>;
}

/** Refuses wrong options, and a judge that is off this machine without the opt-in. It connects to nothing. */
export function createJudge(options: JudgeOptions): Judge {
  checkOptions('the judge', options, JUDGE_RULES);
  const { provider = 'ollama' } = options;
  return typeof provider === 'function' ? ownJudge(provider, options) : serverJudge(provider, options);
}

function serverJudge(provider: ChatServer['provider'], options: JudgeOptions): Judge {
  const { endpoint, egressOptIn, cache = '.hotato/judge-cache', timeoutSec } = options;
  const server = { provider, endpoint, egressOptIn };
  const url = locateChatModel(server, JUDGE);
  return {
    identity: url.origin + url.pathname,
    cache,
    modelFor({ evaluation }) {
      const model = options.model ?? evaluation?.model;
      locateChatModel({ ...server, model }, JUDGE);
      return model;
    },
    ask: (request) => askChatModel({ ...server, ...request, seed: request.repetition + 1, timeoutSec }, JUDGE),
  };
}

function ownJudge(provider: JudgeFunction, { model, endpoint, cache = false, timeoutSec }: JudgeOptions): Judge {
  if (endpoint !== undefined)
    throw new HotatoError('mode_conflict', 'A judge that is a function has no endpoint. Leave one of them out.');
  if (cache && model === undefined) {
    throw new HotatoError(
      'missing_input',
      'To cache the votes of a function, name it with "model", and change the name when you change the function.',
    );
  }
  async function ask(request: JudgeRequest): Promise<unknown> {
    try {
      return await provider(request);
    } catch (error) {
      throw new Error(`The judge's function threw: ${printable(hideAddresses(String(error)), JUDGE)}`);
    }
  }
  return {
    identity: 'function',
    cache,
    modelFor: ({ evaluation }) => model ?? evaluation?.model ?? 'function',
    ask: (request) => inTime((signal) => ask({ ...request, signal }), { timeoutSec }, JUDGE),
  };
}
