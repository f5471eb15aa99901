export type { RunCommand } from './call-tool.js';
export { serveMcp } from './serve.js';
