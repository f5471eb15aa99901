export { type LivekitParts, livekitSession } from './livekit-session.js';
