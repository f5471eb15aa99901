import { exitWhenPrinted } from '@hotato/base';
import { run } from './run.js';

// Should the process end before there is a verdict, it must not look like a pass.
process.exitCode = 2;
void run().then((exitCode) => {
  process.exitCode = exitCode;
  exitWhenPrinted();
});
