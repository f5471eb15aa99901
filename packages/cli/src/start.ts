import { exitWhenPrinted } from '@hotato/base';
import { main } from './main.js';

// A reader that has seen enough, such as `head`, must not cost the verdict. Any other failure to print is an error.
process.stdout.on('error', ({ code }: NodeJS.ErrnoException) => {
  if (code !== 'EPIPE') process.exitCode = 2;
});

/** A user's config may have left a timer or a socket open. Nothing of hotato's own takes this long to close. */
const LINGER_MS = 200;

void main(process.argv.slice(2)).then((exitCode) => {
  if (exitCode === undefined) return;
  // A failure that is already on record stands.
  process.exitCode ||= exitCode;
  setTimeout(exitWhenPrinted, LINGER_MS).unref();
  // When nothing is left to do, this spares the time of freeing the heap.
  process.once('beforeExit', () => process.listenerCount('beforeExit') === 0 && process.exit());
});
