import { exitWhenPrinted } from '@hotato/base';
import { main } from './main.js';
import { toParserSpelling } from './program.js';

// A reader that has seen enough, such as `head`, must not cost the verdict. Any other failure to print is an error.
process.stdout.on('error', ({ code }: NodeJS.ErrnoException) => {
  if (code !== 'EPIPE') process.exitCode = 2;
});

const args = process.argv.slice(2);
const [command = '', ...rest] = toParserSpelling(args);
// Jest has a --config of its own, and decides for itself when to exit.
const runsConfig =
  command !== 'jest' &&
  (['explore', 'tune'].includes(command) || rest.some((arg) => /^--(live|config)(=|$)/.test(arg)));

void main(args).then((exitCode) => {
  // A failure that is already on record stands.
  process.exitCode ||= exitCode;
  if (runsConfig) exitWhenPrinted();
});
