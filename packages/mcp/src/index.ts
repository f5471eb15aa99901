export type { RunCommand } from './call-tool.js';
export { serve } from './serve.js';
