import { fuzz, mutateText } from '@hotato/base/testing';
import { CommanderError } from 'commander';
import { expect, test } from 'vitest';
import { createProgram, toParserSpelling } from './program.js';

const PARSED = new CommanderError(0, 'parsed', '');

/** Reads a command line as `main` does, and stops before the command would run. */
async function parse(line) {
  const args = toParserSpelling(line.split(' '));
  const program = createProgram(args, () => {}).hook('preAction', () => {
    throw PARSED;
  });
  const silence = (command) => command.configureOutput({ writeOut() {}, writeErr() {} }).commands.forEach(silence);
  silence(program);
  await program.parseAsync(args, { from: 'user' }).catch((error) => {
    if (!(error instanceof CommanderError && error.exitCode === 0)) throw error;
  });
}

test.each(['contract verify contracts --version 2', 'run --suite -V', 'prove --contracts c --version'])(
  '%s is refused, and does not exit 0 with nothing checked',
  (line) => expect(parse(line)).rejects.toThrow('unknown option'),
);

test('a damaged command line is read, or gets a message', async () => {
  const lines = [
    'lab run --stereo a.wav --onset 01:07.25 --threshold minStopSec=1.2 --roles 0=agent,1=caller --format=json',
    'simulate --matrix s.yaml --conversation-test t.yaml --parallel 2 --judge-provider=hosted',
    'explore --sounds noise,pause --clip noise=cough --uninterruptible 0,3 --seed 1',
    'pull --stack vapi --since 2026-03-01T10:00:00Z --max-mb 10',
    'contract verify contracts --shard 2/4',
    'serve --host [::1] --allow-host https://hotato.example.com --port 0',
    'pr create --repo github.com/acme/agent --fixtures f --title Pins --branch hotato/a',
    'fleet redact call-1 --from 1:02:03.5 --to 70',
  ];
  await fuzz(mutateText(...lines), parse, { runs: 200 });
});
