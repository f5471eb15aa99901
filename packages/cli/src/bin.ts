#!/usr/bin/env node
import { main } from './main.js';

// A reader that has seen enough, such as `head`, must not cost the verdict. Any other failure to print is an error.
process.stdout.on('error', ({ code }: NodeJS.ErrnoException) => {
  if (code !== 'EPIPE') process.exitCode = 2;
});

void main(process.argv.slice(2)).then((exitCode) => {
  // A failure that is already on record stands.
  process.exitCode ||= exitCode;
});
