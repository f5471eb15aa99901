import { BOOLEAN, type OptionRule, TEXT } from '@hotato/base';
import { TIMEOUT } from '@hotato/base/http';
import { redact } from '../text/index.js';
import type { JudgeMessage } from './prompt.js';
import type { ChatService } from './providers/chat.js';
import type { Vote } from './vote.js';

/** What a judge is asked, once for each vote. */
export interface JudgeRequest {
  readonly model: string;
  /** The task and the rubric, then the evidence as JSON. */
  readonly messages: readonly JudgeMessage[];
  /** The JSON Schema of a vote. */
  readonly schema: Readonly<Record<string, unknown>>;
  /** Which of the rubric's votes this is, from 0. */
  readonly repetition: number;
  /** 0 for the first vote, and higher for the rest, which could not otherwise differ from it. */
  readonly temperature: number;
  /** Aborted when time is up. */
  readonly signal: AbortSignal;
}

/** What a judge function gives back: a vote, or the JSON text of one. */
export type JudgeAnswer = string | (Pick<Vote, 'verdict' | 'rationale'> & Partial<Vote>);

/** Your own judge. Return a vote, or the JSON text of one. */
export type JudgeFunction = (request: JudgeRequest) => JudgeAnswer | Promise<JudgeAnswer>;

/** Which model judges the rubrics, and where it runs. */
export interface JudgeOptions {
  /** The default is each rubric's `evaluation.model`. With neither, no server is asked. */
  readonly model?: string;
  /** `openai` is any server with OpenAI's chat completions API. The default is `ollama`. */
  readonly provider?: 'ollama' | 'openai' | JudgeFunction;
  /** The server's base URL. For Ollama the default is http://127.0.0.1:11434. */
  readonly endpoint?: string;
  /** Allows the evidence to leave this machine. */
  readonly egressOptIn?: boolean;
  /** The folder for votes. The default is `.hotato/judge-cache` for a server, and none for a function. */
  readonly cache?: string | false;
  /** How long to wait for each vote. The default is 120. */
  readonly timeoutSec?: number;
}

export const JUDGE_RULES: Record<keyof JudgeOptions, OptionRule> = {
  model: { ...TEXT, wanted: 'the name of a model' },
  provider: {
    accepts: (value) => value === 'ollama' || value === 'openai' || typeof value === 'function',
    wanted: 'ollama, openai or a function',
  },
  endpoint: { accepts: (value) => typeof value === 'string', wanted: 'a URL, as text' },
  egressOptIn: BOOLEAN,
  cache: { accepts: (value) => value === false || TEXT.accepts(value), wanted: 'a folder, or false' },
  timeoutSec: TIMEOUT,
};

export const JUDGE: ChatService = {
  name: 'the judge',
  verb: 'judge',
  sends: "the call's evidence",
  optIn: '--judge-egress-opt-in (in code, egressOptIn: true), or use a local judge',
  settings: 'model, provider and endpoint',
  endpointOption: '--judge-endpoint (in code, endpoint)',
  timeoutOption: '--judge-timeout (in code, timeoutSec)',
  keyVariable: 'HOTATO_JUDGE_API_KEY',
  mask: redact,
};
