import { checkOptions, FUNCTION, HotatoError, OBJECT, type OptionRule, TEXT } from '@hotato/base';
import { alignToHeard } from '@hotato/conversation';
import { type AudioInput, type Call, isCall, loadRecordingOrMix } from '@hotato/core';
import {
  createHearing,
  DEFAULT_CACHE,
  type Progress,
  resolveSpeech,
  type SpeechOptions,
  transcribeRecording,
} from '@hotato/speech';
import { type CallOptions, type CallParts, LOAD_RULES, readCall } from './load-call.js';
import { RECOGNISER_RULES } from './speech.js';

/** Which engine recognises a call, and where its words are kept. */
export interface TranscribeOptions extends Omit<SpeechOptions, 'voice'> {
  /** The folder for recognised words. The default is `.hotato/transcript-cache`. A function's words are never kept. */
  readonly cache?: string | false;
  /** Called before each stretch of speech that is not in the cache, and at the end. */
  readonly onProgress?: (progress: Progress) => void;
  readonly signal?: AbortSignal;
}

const RULES: Record<keyof TranscribeOptions, OptionRule> = {
  ...RECOGNISER_RULES,
  cache: { accepts: (value) => value === false || TEXT.accepts(value), wanted: 'a folder, or false' },
  onProgress: FUNCTION,
  signal: OBJECT,
};

/**
 * Recognises each party's speech, and gives the same call with a transcript. Its timing is unchanged. A transcript
 * that the call has already is kept, and trimmed to what the audio holds.
 * @example
 * const call = await transcribe(loadCall('calls/refund.wav'));
 * for (const { role, text } of call.transcript ?? []) console.log(role, text);
 */
export function transcribe<Loaded extends Call>(call: Loaded, options?: TranscribeOptions): Promise<Loaded>;
/**
 * Loads a recording as `loadCall` does, and recognises it. It may be mono: its words then have no roles.
 * @example
 * const call = await transcribe('calls/mono.mp3', { cache: false });
 */
export function transcribe(
  source: Call | AudioInput | CallParts,
  options?: TranscribeOptions & CallOptions,
): Promise<Call>;
export async function transcribe(
  source: Call | AudioInput | CallParts,
  options: TranscribeOptions & CallOptions = {},
): Promise<Call> {
  checkOptions<TranscribeOptions>('transcribe()', options, isCall(source) ? RULES : { ...RULES, ...LOAD_RULES });
  const { language, recogniser: chosen, egressOptIn, timeoutSec, cache, onProgress, signal, ...reading } = options;
  const { recogniser, isBuiltIn, cannotRecognise } = resolveSpeech({
    language,
    recogniser: chosen,
    egressOptIn,
    timeoutSec,
  });
  if (cannotRecognise) throw cannotRecognise;
  const call = isCall(source) ? source : readCall('transcribe()', source, reading, loadRecordingOrMix);
  const { recording } = call;
  if (!recording)
    throw new HotatoError('missing_input', `${call.name} has no audio to transcribe. Load it with its recording.`);
  // Another engine has heard it, perhaps in a language that the built-in one would turn into English.
  if (isBuiltIn && language === undefined && call.hearing && !call.hearing.weigh) return call;

  const recognised = await transcribeRecording(recording, {
    recogniser,
    // Nothing tells one function's words from another's.
    cache: typeof chosen !== 'function' && (cache ?? DEFAULT_CACHE),
    onProgress,
    signal,
  });
  const heard = { ...call, hearing: createHearing(recording, { recognised, isBuiltIn }) };
  return { ...heard, transcript: alignToHeard(call.transcript ?? [], recognised, heard) };
}
