import { checkOptions, HotatoError, hideAddresses } from '@hotato/base';
import type { Rubric } from '@hotato/schema';
import { JUDGE_RULES, type JudgeFunction, type JudgeOptions, type JudgeRequest } from './options.js';
import { egressRefused, isOnThisMachine, urlOf } from './providers/endpoint.js';
import { askOllama, isCloudModel } from './providers/ollama.js';
import { askOpenAi } from './providers/openai.js';
import { printable } from './secrets.js';

export interface Judge {
  /** What tells its votes from another judge's in the cache. */
  readonly identity: string;
  readonly cache: string | false;
  /** Undefined if none was named. */
  modelFor(rubric: Rubric): string | undefined;
  ask(request: Omit<JudgeRequest, 'signal'>): Promise<unknown>;
}

const SERVERS = {
  ollama: { ask: askOllama, path: 'api/chat', usualEndpoint: 'http://127.0.0.1:11434' },
  openai: { ask: askOpenAi, path: 'chat/completions', usualEndpoint: undefined },
} as const;

/** Refuses wrong options, and a judge that is off this machine without the opt-in. It connects to nothing. */
export function createJudge(options: JudgeOptions): Judge {
  checkOptions('the judge', options, JUDGE_RULES);
  const { provider = 'ollama' } = options;
  return typeof provider === 'function' ? ownJudge(provider, options) : serverJudge(provider, options);
}

function serverJudge(provider: keyof typeof SERVERS, options: JudgeOptions): Judge {
  const { ask, path, usualEndpoint } = SERVERS[provider];
  const { endpoint = usualEndpoint, egressOptIn, cache = '.hotato/judge-cache', timeoutSec } = options;
  if (endpoint === undefined) {
    throw new HotatoError(
      'missing_input',
      'The openai provider needs a base URL, which usually ends in /v1. Give it with --judge-endpoint (in code, endpoint).',
    );
  }
  const url = urlOf(endpoint, path);
  if (!egressOptIn && !isOnThisMachine(url)) throw egressRefused(url.origin);
  return {
    identity: url.origin + url.pathname,
    cache,
    modelFor({ evaluation }) {
      const model = options.model ?? evaluation?.model;
      if (!egressOptIn && model && isCloudModel(model)) throw egressRefused(`The model ${model}`);
      return model;
    },
    ask: (request) => inTime((signal) => ask(url, { ...request, signal }), timeoutSec),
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
      throw new Error(`The judge's function threw: ${printable(hideAddresses(String(error)))}`);
    }
  }
  return {
    identity: 'function',
    cache,
    modelFor: ({ evaluation }) => model ?? evaluation?.model ?? 'function',
    ask: (request) => inTime((signal) => ask({ ...request, signal }), timeoutSec),
  };
}

function inTime<T>(work: (signal: AbortSignal) => Promise<T>, timeoutSec = 120): Promise<T> {
  const controller = new AbortController();
  const late = `The judge did not answer in ${timeoutSec} s. Allow longer with --judge-timeout (in code, timeoutSec).`;
  let timer: NodeJS.Timeout | undefined;
  return new Promise<T>((resolve, reject) => {
    timer = setTimeout(() => {
      reject(new Error(late));
      controller.abort();
    }, timeoutSec * 1000);
    work(controller.signal).then(resolve, reject);
  }).finally(() => clearTimeout(timer));
}
