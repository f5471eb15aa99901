import { resolve } from 'node:path';
import { exists, HotatoError, isInside, readText, writeJson } from '@hotato/base';
import { toErrorJson } from '@hotato/report';
import type { OptionValues } from 'commander';
import type { CommandDefinition, Outcome } from '../command.js';
import { refuseEmptyName } from '../output/overwriting.js';
import { toFlag } from './option.js';

export interface OutFlags extends OptionValues {
  readonly out?: string;
}

const UNFINISHED = new HotatoError('usage_error', 'The command did not finish, and checked nothing. See its output.');

/** Gives a command that has the result flags one more, which saves its JSON or its page. */
export function withOutFlag<Flags extends OutFlags>(command: CommandDefinition<Flags>): CommandDefinition<Flags> {
  return {
    ...command,
    configure(parser) {
      command.configure(parser);
      parser.option('--out <file>', 'write the JSON, or the report if the name ends in .html');
    },
    async run({ out, ...others }, args) {
      const flags = others as Flags;
      if (out === undefined) return command.run(flags, args);
      if (/\.html?$/i.test(out)) {
        if (flags.html === undefined) return command.run({ ...flags, html: out }, args);
        throw new HotatoError('mode_conflict', '--out and --html both ask for the report. Leave one out.');
      }
      return runAndSave(command, flags, args, out);
    },
  };
}

/** The same, for a command that has no page. */
export function withJsonOutFlag<Flags extends OutFlags>(command: CommandDefinition<Flags>): CommandDefinition<Flags> {
  return {
    ...command,
    configure(parser) {
      command.configure(parser);
      parser.option('--out <file>', 'write the JSON');
    },
    run: (flags, args) =>
      flags.out === undefined ? command.run(flags, args) : runAndSave(command, flags, args, flags.out),
  };
}

async function runAndSave<Flags extends OutFlags>(
  command: CommandDefinition<Flags>,
  flags: Flags,
  args: readonly string[],
  out: string,
): Promise<Outcome> {
  refuseClash(out, { ...flags, out: undefined }, args);
  // An earlier run's pass must not be left behind.
  if (exists(out) && readText(out).includes('"tool": "hotato"')) writeJson(out, toErrorJson(UNFINISHED));
  const outcome = await command.run(flags, args);
  writeJson(out, outcome.json());
  return outcome;
}

const SIDES = ['before', 'after', 'scenarios', 'battery', 'contracts', 'labeled'];

function refuseClash(out: string, flags: OptionValues, args: readonly string[]): void {
  refuseEmptyName('--out', out);
  const named = [...Object.entries(flags), ...args.map((arg) => ['', arg] as const)];
  const [key] =
    named.find(
      ([key, path]) =>
        typeof path === 'string' && (SIDES.includes(key) ? isInside(path, out) : resolve(path) === resolve(out)),
    ) ?? [];
  if (key === undefined) return;
  throw new HotatoError(
    'file_exists',
    `--out would write ${SIDES.includes(key) ? 'into' : 'over'} ${key ? toFlag(key) : 'an input'}. Choose another name.`,
  );
}
