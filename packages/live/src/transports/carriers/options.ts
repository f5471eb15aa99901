import { randomBytes } from 'node:crypto';
import { HotatoError, type OptionRule, oneOf } from '@hotato/base';
import { ENCODING_NAMES, ENCODINGS, type Encoding, type WireFormat } from '../codecs.js';
import type { Formats } from './stream.js';

/** Numbers that are kept for fiction. */
export const NUMBERS = { from: '+12025550100', to: '+12025550199' };

/** How long the caller is said to have held each key. */
export const KEY_MS = 100;

const COMPRESSED = /g\.?722|opus|mp3|amr(?:-wb)?/i;

export const oneOfRates = (rates: readonly number[]): OptionRule => ({
  accepts: (value) => rates.includes(value as number),
  wanted: `one of ${rates.join(', ')}`,
});

/** A codec that carriers offer and hotato lacks is refused by its name. */
export function oneOfEncodings(owner: string, encodings: readonly Encoding[]): OptionRule {
  const rule = oneOf(encodings);
  const accepts = (value: unknown): boolean => {
    const codec = typeof value === 'string' && COMPRESSED.exec(value)?.[0];
    if (!codec) return rule.accepts(value);
    throw new HotatoError(
      'usage_error',
      `${owner} does not carry ${codec}. For tests, have the agent work in mu-law or L16, and give "mulaw" or "pcm16" here.`,
    );
  };
  return { ...rule, accepts };
}

interface FormatOptions {
  readonly encoding?: Encoding;
  readonly sampleRate?: number;
  readonly returnEncoding?: Encoding;
  readonly returnSampleRate?: number;
}

/** The agent's audio is as the caller's, unless the options say otherwise. `pcmRate` is the carrier's default for L16. */
export function chooseFormats(owner: string, options: FormatOptions, pcmRate: number): Formats {
  const choose = (encoding: Encoding, option: keyof FormatOptions, defaultRate: number): WireFormat => {
    const sampleRate = options[option] as number | undefined;
    if (ENCODINGS[encoding].bytesPerSample === 2) return { encoding, sampleRate: sampleRate ?? defaultRate };
    if ((sampleRate ?? 8000) === 8000) return { encoding, sampleRate: 8000 };
    throw new HotatoError(
      'usage_error',
      `"${option}" in ${owner} must be 8000 for ${ENCODING_NAMES[encoding]}. For ${sampleRate}, set the encoding to "pcm16".`,
    );
  };
  const { encoding = 'mulaw', returnEncoding = encoding } = options;
  const toAgent = choose(encoding, 'sampleRate', pcmRate);
  const returnRate = returnEncoding === encoding ? toAgent.sampleRate : pcmRate;
  return { toAgent, fromAgent: choose(returnEncoding, 'returnSampleRate', returnRate) };
}

/** An account's id, in the shape that Twilio and Exotel share. */
export const createAccountSid = (): string => `AC${randomBytes(16).toString('hex')}`;
