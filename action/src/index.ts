import { exitWhenPrinted } from '@hotato/base';
import { runStep } from './run.js';

// Should the process end before there is a verdict, it must not look like a pass.
process.exitCode = 2;
void runStep().then((exitCode) => {
  process.exitCode = exitCode;
  exitWhenPrinted();
});
