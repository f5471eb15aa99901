export { hotatoCommand } from './command.js';
export { findTestStyle, pickTestRunner } from './test-runner.js';
