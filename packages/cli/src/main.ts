import { HotatoError } from '@hotato/core';
import { oneLine, toErrorJson } from '@hotato/report';
import { CommanderError } from 'commander';
import { runJest } from './commands/jest.js';
import { createProgram } from './program.js';

export async function main(given: readonly string[]): Promise<void> {
  const args = given[0] === 'lab' ? given.slice(1) : given;
  // Read here and not by the parser, so that a parsing error is in the right format too.
  const wantsJson =
    args
      .map((arg, at) => (arg === '--format' ? `--format=${args[at + 1]}` : arg))
      .findLast((arg) => arg.startsWith('--format=')) === '--format=json';
  const printJson = (document: object): void => console.log(JSON.stringify(document, null, 2));
  // A reader that has seen enough, such as `head`, must not cost the verdict. Any other failure to print is an error.
  process.stdout.on('error', ({ code }: NodeJS.ErrnoException) => {
    if (code !== 'EPIPE') process.exitCode = 2;
  });
  try {
    if (args[0] === 'jest') return await runJest(args.slice(1));
    const program = createProgram(args, ({ exitCode, text, json }) => {
      if (wantsJson) printJson(json());
      else console.log(text());
      process.exitCode = exitCode;
    });
    await program.parseAsync(args, { from: 'user' });
  } catch (thrown) {
    if (thrown instanceof CommanderError && thrown.exitCode === 0) return;
    const error = toHotatoError(thrown);
    if (wantsJson) printJson(toErrorJson(error));
    else console.error(`hotato: ${oneLine(error.message)}`);
    process.exitCode = 2;
  }
}

function toHotatoError(thrown: unknown): HotatoError {
  if (thrown instanceof HotatoError) return thrown;
  if (!(thrown instanceof CommanderError)) {
    return new HotatoError(
      'internal_error',
      `This is a bug in hotato; please report it with the command you ran. ${String(thrown)}`,
    );
  }
  if (thrown.code === 'commander.help')
    return new HotatoError('usage_error', 'Name one of the commands that --help lists.');
  const message = thrown.message.replace(/^error: /, '').replace('\n', ' ');
  return new HotatoError('usage_error', `${message}${/[.)]$/.test(message) ? '' : '.'} Add --help to see the usage.`);
}
