import type { AudioInput, Word } from '@hotato/core';

/** A server with OpenAI's `/audio/transcriptions`. */
export interface RecogniserEndpoint {
  /** The server's base URL, which usually ends in `/v1`. */
  readonly endpoint: string;
  readonly model: string;
  /** The default is the variable `HOTATO_RECOGNISER_API_KEY`, or `HOTATO_VOICE_API_KEY` for a voice. */
  readonly apiKey?: string;
}

/** A server with OpenAI's `/audio/speech`. */
export interface VoiceEndpoint extends RecogniserEndpoint {
  /** The server's name for the voice. The default is `alloy`. */
  readonly voice?: string;
}

/** A speech model of the AI SDK, such as `openai.speech('tts-1')`. */
export interface AiSdkSpeechModel {
  readonly specificationVersion: 'v2' | 'v3' | 'v4';
  readonly provider: string;
  readonly modelId: string;
  doGenerate(options: {
    text: string;
    outputFormat?: string;
    speed?: number;
    language?: string;
    abortSignal?: AbortSignal;
  }): PromiseLike<{ audio: string | Uint8Array }>;
}

/** A transcription model of the AI SDK, such as `openai.transcription('whisper-1')`. */
export interface AiSdkTranscriptionModel {
  readonly specificationVersion: 'v2' | 'v3' | 'v4';
  readonly provider: string;
  readonly modelId: string;
  doGenerate(options: {
    audio: string | Uint8Array;
    mediaType: string;
    abortSignal?: AbortSignal;
  }): PromiseLike<{ text: string }>;
}

/** Your own voice. Return the bytes of an audio file, or its path. */
export type VoiceFunction = (
  text: string,
  options: { readonly language?: string; readonly speakingRate: number; readonly signal: AbortSignal },
) => AudioInput | Promise<AudioInput>;

/** What a recogniser function gives back. The times of words are seconds from the start of the WAV. */
export type RecogniserAnswer = string | { readonly text: string; readonly words?: readonly Word[] };

/** Your own recogniser. It is given one stretch of one party's speech, as a mono 16-bit WAV at 16 kHz. */
export type RecogniserFunction = (
  // A Uint8Array that a Blob takes, spelt so that TypeScript before 5.7 can read it.
  wav: ReturnType<Uint8Array['slice']>,
  options: { readonly language?: string; readonly signal: AbortSignal },
) => RecogniserAnswer | Promise<RecogniserAnswer>;

/** Which engines speak the caller's lines and recognise a call's words. The built-in ones know English only. */
export interface SpeechOptions {
  /** A language tag, such as `de` or `pt-BR`. */
  readonly language?: string;
  /** The name of a built-in voice, `espeak-ng`, or an engine of your own. */
  readonly voice?: string | AiSdkSpeechModel | VoiceEndpoint | VoiceFunction;
  readonly recogniser?: AiSdkTranscriptionModel | RecogniserEndpoint | RecogniserFunction;
  /** Allows text and audio to leave this machine. */
  readonly egressOptIn?: boolean;
  /** How long to wait for an engine of your own, for each line. The default is 120. */
  readonly timeoutSec?: number;
}

/** What every engine is told. */
export type EngineSettings = Pick<SpeechOptions, 'language' | 'egressOptIn' | 'timeoutSec'>;

/** A tag's language without its region, which is all that most servers take. */
export const withoutRegion = (language: string | undefined): string | undefined =>
  language?.replace(/-.*/, '').toLowerCase();
