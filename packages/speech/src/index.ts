export type { Manner, Recogniser, Recognition, Voice } from './engine.js';
export type {
  AiSdkSpeechModel,
  AiSdkTranscriptionModel,
  RecogniserAnswer,
  RecogniserEndpoint,
  RecogniserFunction,
  SpeechOptions,
  VoiceEndpoint,
  VoiceFunction,
} from './engines/options.js';
