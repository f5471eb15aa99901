export type { Manner, Recogniser, Recognition, Voice } from './engine.js';
