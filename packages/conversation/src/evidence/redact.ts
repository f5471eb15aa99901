import { isRecord } from '@hotato/base';
import type { Trace } from '@hotato/core';

export interface TextOptions {
  /** Keeps what was said, and prompts and completions. */
  readonly includeText?: boolean;
}

const TEXT_WORD =
  /(^|_)(texts?|transcripts?|transcriptions?|utterances?|words?|hypothesis|alternatives|choices|reply|sentences?|said|prompts?|completions?|contents?|messages?|instructions?|inputs?|outputs?|summary|history|context|ctx|pii|body|delta|query|documents|records)(_|$)|(^|_)(result|response|request|speech)$|^system$/;

/** What checks read is kept whole. */
const CHECKED: Readonly<Record<string, readonly string[]>> = {
  tool_call: ['arguments', 'result'],
  http_exchange: ['response'],
};

function holdsText(key: string, value: unknown): boolean {
  if (typeof value === 'number' || typeof value === 'boolean') return false;
  const words = key.replace(/([a-z])([A-Z])/g, '$1_$2').replace(/[\s.-]/g, '_');
  return TEXT_WORD.test(words.toLowerCase());
}

function withoutText(record: Readonly<Record<string, unknown>>, kept: readonly string[] = []): Record<string, unknown> {
  const clean = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(clean);
    return isRecord(value) ? withoutText(value) : value;
  };
  return Object.fromEntries(
    Object.entries(record).flatMap(([key, value]) => {
      if (kept.includes(key)) return [[key, value]];
      return holdsText(key, value) ? [] : [[key, clean(value)]];
    }),
  );
}

export function dropText(trace: Trace, { includeText = false }: TextOptions): Trace {
  if (includeText) return trace;
  return {
    metadata: withoutText(trace.metadata),
    spans: trace.spans.map((span) => {
      const checked = (Object.hasOwn(CHECKED, span.type) && CHECKED[span.type]) || [];
      return { ...span, payload: withoutText(span.payload, ['error', ...checked]) };
    }),
  };
}
