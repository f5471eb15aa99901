export { builtInRecogniser, builtInVoice } from './built-in.js';
export { DEFAULT_CACHE } from './cache.js';
export { type Recogniser, type Recognition, SPEAKING_RATE, SPEAKING_RATES, type Voice } from './engine.js';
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
export { type Engines, resolveSpeech } from './engines/resolve.js';
export { createHearing } from './hearing.js';
export { checkInstall, findSpeechFolder } from './install/store.js';
export { type Progress, transcribeRecording } from './transcribe.js';
