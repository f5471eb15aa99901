export { buzz, referenceAgent } from './reference-agent.js';
export { type Server, serve, servePcm, serveTwilio } from './servers.js';
