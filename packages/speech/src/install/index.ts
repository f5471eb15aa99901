export { installSpeech } from './install.js';
