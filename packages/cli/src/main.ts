import { oneLine } from '@hotato/base';
import { toErrorJson } from '@hotato/report';
import { CommanderError } from 'commander';
import { toHotatoError } from './command.js';
import { runJest } from './commands/jest.js';
import { createProgram, toParserSpelling } from './program.js';

/** `console.log` would first load what it needs for colours. */
const print = (text: string): void => void process.stdout.write(`${text}\n`);

/** Runs one command line, prints its outcome, and returns the exit code. Undefined leaves the ending to Jest. */
export async function main(given: readonly string[]): Promise<number | undefined> {
  const args = toParserSpelling(given);
  // Read here and not by the parser, so that a parsing error is in the right format too.
  const format = args
    .map((arg, at) => (arg === '--format' ? `--format=${args[at + 1]}` : arg))
    .findLast((arg) => arg.startsWith('--format='));
  const wantsJson = format === '--format=json';
  const printJson = (document: object): void => print(JSON.stringify(document, null, 2));
  let status = 0;
  try {
    if (args[0] === 'jest') {
      // Jest and the gate set the code themselves, as the process exits.
      await runJest(args.slice(1));
      return undefined;
    }
    const program = createProgram(args, ({ exitCode, text, json, markdown = text, isPrinted }) => {
      status = exitCode;
      if (isPrinted) return;
      if (wantsJson) printJson(json());
      else print(format === '--format=md' ? markdown() : text());
    });
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (thrown) {
    if (thrown instanceof CommanderError && thrown.exitCode === 0) return 0;
    const error = toHotatoError(thrown);
    if (wantsJson) printJson(toErrorJson(error));
    else console.error(`hotato: ${oneLine(error.message)}`);
    return 2;
  }
}
