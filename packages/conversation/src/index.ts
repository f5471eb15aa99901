export * from './evidence/index.js';
export * from './judge/index.js';
export * from './text/index.js';
