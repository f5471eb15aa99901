export { serveChat } from './chat-server.js';
export { buzz, referenceAgent } from './reference-agent.js';
export { type Server, serve, servePcm, serveTwilio } from './servers.js';
export { talkingAgent } from './talking-agent.js';
