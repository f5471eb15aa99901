import { HotatoError, oneLine } from '@hotato/base';
import { describeThrown } from './thrown.js';

/**
 * Runs `work` while the code of a config shares this process. That code must not print into a JSON document, end the
 * run with a stack trace, or end it with the exit code of a pass. `crash` aborts with the reason that the run is void.
 */
export async function containConfig<T>(file: string, work: (crash: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const crash = (message: string): void => controller.abort(new HotatoError('invalid_file', message));
  const onUncaught = (error: unknown): void =>
    crash(
      `Code from ${file} threw an error that nothing caught. ${describeThrown(error, file)} Fix that, and run again.`,
    );
  const onIdle = (): void =>
    crash(`Code from ${file} waits for a promise that will never settle. Check what it awaits.`);
  const onExit = (): void => {
    console.error(
      oneLine(`hotato: Code from ${file} ended the process before there was a verdict. Remove its process.exit().`),
    );
    process.exitCode = 2;
  };

  const { write } = process.stdout;
  process.stdout.write = process.stderr.write.bind(process.stderr);
  process.on('uncaughtException', onUncaught).on('beforeExit', onIdle).on('exit', onExit);
  try {
    const result = await work(controller.signal);
    controller.signal.throwIfAborted();
    return result;
  } finally {
    process.off('uncaughtException', onUncaught).off('beforeExit', onIdle).off('exit', onExit);
    process.stdout.write = write;
  }
}
