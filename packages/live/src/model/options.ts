import { BOOLEAN, checkOptions, checkValue, type OptionRule, oneOf, TEXT, wholeNumberBetween } from '@hotato/base';
import { TIMEOUT } from '@hotato/base/http';
import { type ChatService, locateChatModel, redact } from '@hotato/conversation';

/** The model that plays a caller, and where it runs. */
export interface CallerModelOptions {
  readonly model: string;
  /** `openai` is any server with OpenAI's chat completions API. The default is `ollama`. */
  readonly provider?: 'ollama' | 'openai';
  /** The server's base URL. For Ollama the default is http://127.0.0.1:11434. A key is read from `HOTATO_CALLER_API_KEY`. */
  readonly endpoint?: string;
  /** Allows the caller's facts and the agent's words to leave this machine. */
  readonly egressOptIn?: boolean;
  /** How often the caller may speak. The default is 10. */
  readonly maxTurns?: number;
  /** How long to wait for each line. The default is 120. */
  readonly timeoutSec?: number;
  /** The folder that its lines are saved in. The default is `.hotato/scripts`. */
  readonly scripts?: string;
}

export const DEFAULT_TURNS = 10;
export const TURNS: OptionRule = wholeNumberBetween(1, 50);

export const CALLER_MODEL: ChatService = {
  name: "the caller's model",
  verb: 'take part in',
  sends: "the caller's facts and the agent's words",
  optIn: '--caller-egress-opt-in (in code, egressOptIn: true), or use a local model',
  settings: 'name, provider and endpoint',
  endpointOption: '--caller-endpoint (in code, endpoint)',
  timeoutOption: '"timeoutSec"',
  keyVariable: 'HOTATO_CALLER_API_KEY',
  mask: (text) => redact(text),
};

const RULES: Record<keyof CallerModelOptions, OptionRule> = {
  model: { ...TEXT, wanted: 'the name of a model' },
  provider: oneOf(['ollama', 'openai']),
  endpoint: { ...TEXT, wanted: 'a URL, as text' },
  egressOptIn: BOOLEAN,
  maxTurns: TURNS,
  timeoutSec: TIMEOUT,
  scripts: { ...TEXT, wanted: 'the path of a folder' },
};

/** It also refuses a model that is off this machine without the opt-in, so that no call is placed in vain. */
export function checkCallerModel(owner: string, options: CallerModelOptions): void {
  checkOptions(owner, options, RULES);
  checkValue(`"model" in ${owner}`, options.model, RULES.model);
  locateChatModel({ ...options, provider: options.provider ?? 'ollama' }, CALLER_MODEL);
}
