import { oneLine } from '@hotato/base';
import { toErrorJson } from '@hotato/report';
import { CommanderError } from 'commander';
import { runJest } from './commands/jest.js';
import { toHotatoError } from './errors.js';
import { createProgram } from './program.js';

export async function main(given: readonly string[]): Promise<void> {
  const args = given[0] === 'lab' ? given.slice(1) : given;
  // Read here and not by the parser, so that a parsing error is in the right format too.
  const format = args
    .map((arg, at) => (arg === '--format' ? `--format=${args[at + 1]}` : arg))
    .findLast((arg) => arg.startsWith('--format='));
  const wantsJson = format === '--format=json';
  const printJson = (document: object): void => console.log(JSON.stringify(document, null, 2));
  // A reader that has seen enough, such as `head`, must not cost the verdict. Any other failure to print is an error.
  process.stdout.on('error', ({ code }: NodeJS.ErrnoException) => {
    if (code !== 'EPIPE') process.exitCode = 2;
  });
  try {
    if (args[0] === 'jest') return await runJest(args.slice(1));
    const program = createProgram(args, ({ exitCode, text, json, markdown = text }) => {
      if (wantsJson) printJson(json());
      else console.log(format === '--format=md' ? markdown() : text());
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
