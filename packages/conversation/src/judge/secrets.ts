import { clipped } from '@hotato/base';
import { redact } from '../text/index.js';

const MAX_PRINTED_CHARS = 1000;

export function apiKey(): string | undefined {
  return process.env.HOTATO_JUDGE_API_KEY?.trim() || undefined;
}

/** A judge's words, fit to print and to store: a model may repeat personal data, and a server may echo the key. */
export function printable(text: string): string {
  const key = apiKey();
  const safe = redact(key ? text.replaceAll(key, '[key]') : text).trim();
  return clipped(safe, MAX_PRINTED_CHARS);
}
