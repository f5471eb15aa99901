import { snakeCase } from '@hotato/base';
import type { Setting } from '@hotato/core';
import type { Language, Spelling } from '../inspect/inspection.js';

interface Spellings {
  /** `path` starts at the session's options. */
  readonly current: { readonly path: string; readonly spelling: Spelling };
  /** Before `turnHandling`. */
  readonly older?: string;
  /** Before version 1, where that differs. */
  readonly oldest?: string;
}

/** By the last part of the present path, in JavaScript. Python's are the same in snake case. */
const EARLIER_NAMES: Readonly<Record<string, readonly [older: string, oldest?: string]>> = {
  minDuration: ['minInterruptionDuration', 'interruptSpeechDuration'],
  minWords: ['minInterruptionWords', 'interruptMinWords'],
  minDelay: ['minEndpointingDelay'],
  maxDelay: ['maxEndpointingDelay'],
  enabled: ['allowInterruptions'],
  falseInterruptionTimeout: ['falseInterruptionTimeout'],
};

const PYTHON_CLASSES: Readonly<Record<string, string>> = {
  interruption: 'InterruptionOptions',
  endpointing: 'EndpointingOptions',
};

const toSnakeCase = (name?: string): string | undefined => name && snakeCase(name);

export function spellLiveKit({ path, python }: Setting, language: Language): Spellings {
  const [older, oldest] = EARLIER_NAMES[path.split('.').at(-1) ?? ''] ?? [];
  if (language === 'javascript' || !python) {
    const current = { path, spelling: { constructor: 'AgentSession', kwarg: path } };
    return { current, older: older && `voiceOptions.${older}`, oldest };
  }
  const [kwarg = '', group = ''] = python.path.split('.').reverse();
  return {
    current: { path: python.path, spelling: { constructor: PYTHON_CLASSES[group] ?? 'AgentSession', kwarg } },
    older: toSnakeCase(older),
    oldest: toSnakeCase(oldest),
  };
}
