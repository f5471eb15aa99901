export { type Installation, installSpeech } from './install.js';
