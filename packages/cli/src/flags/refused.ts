import { cutToFlagName, HotatoError, isAddress, quoteCommand, quoteRefused, shellPath, suggest } from '@hotato/base';
import { type Argument, type Command, type CommanderError, InvalidArgumentError, type Option } from 'commander';
import { folderExists, listAliasWords } from '../aliases/expand.js';

const SEE_HELP = 'Add --help to see the usage.';

/** The parser's own messages quote what was typed, which may be a key. These take their place. */
export function explainUsageError({ code, message }: CommanderError, command: Command): HotatoError {
  const usageError = (text: string): HotatoError => new HotatoError('usage_error', `${text} ${SEE_HELP}`);
  const withHint = (text: string, given: string, choices: readonly string[]): HotatoError =>
    usageError(`${text}. ${suggest(given, choices, '')}`.trimEnd());
  switch (code) {
    case 'commander.help':
      return new HotatoError('usage_error', 'Name one of the commands that --help lists.');
    case 'commander.unknownCommand': {
      const [given = ''] = command.args;
      const names = command.commands.map((each) => each.name());
      if (command.parent) return withHint(`unknown command ${quoteRefused(given, names)}`, given, names);
      const all = [...names, ...listAliasWords()];
      const scanning = folderExists(given)
        ? `To scan the folder of that name, run ${quoteCommand(`scan ${shellPath(given)}`)}.`
        : '';
      return usageError(
        [`unknown command ${quoteRefused(given, all)}.`, suggest(given, all, ''), scanning].filter(Boolean).join(' '),
      );
    }
    case 'commander.unknownOption': {
      const flags = ['--help', ...command.options.flatMap(({ long }) => long ?? [])];
      const name = cutToFlagName(command.args.find((arg) => /^-[^\d.]/.test(arg)) ?? '-', flags);
      return withHint(`unknown option "${name}"`, name, flags);
    }
    default:
      return usageError(message.replace(/^error: /, '').replace(/\.?$/, '.'));
  }
}

export function explainRefusedValues(command: Command): void {
  for (const option of command.options) {
    explainRefusedValue(command, option, `${option.long}`);
    if (/<(file|dir|path|module)>/.test(option.flags))
      command.on(`option:${option.name()}`, (value) => refuseAddress(command, value, `${option.long}`));
  }
  for (const argument of command.registeredArguments)
    explainRefusedValue(command, argument, `The argument <${argument.name()}>`);
  command.hook('preAction', ({ args }) => {
    for (const arg of args) refuseAddress(command, arg, `"${command.name()}"`);
  });
}

function explainRefusedValue(command: Command, target: Option | Argument, name: string): void {
  const { parseArg, argChoices } = target;
  if (!parseArg) return;
  target.argParser((text: string, earlier: unknown) => {
    try {
      return parseArg(text, earlier);
    } catch (error) {
      if (!(error instanceof InvalidArgumentError)) throw error;
      return command.error(`${name} cannot be ${quoteRefused(text, argChoices)}. ${error.message}`);
    }
  });
}

/** Taken for a path, an address would go on to name a call, a folder or a check. */
function refuseAddress(command: Command, value: string, name: string): void {
  if (isAddress(value)) command.error(`${name} takes a path on this machine, and was given an address.`);
}

const CHOOSERS = ['onset', 'call-id', 'suite', 'shard', 'pack'];

const namesWhatToCheck = (option: Option): boolean =>
  CHOOSERS.includes(option.name()) || /<(file|dir|path)>/.test(option.flags);

/** The parser keeps a flag's last value, so the call or file that was named first would go unchecked. */
export function refuseRepeatedFlags(command: Command): void {
  for (const option of command.options.filter(namesWhatToCheck)) {
    const values = new Set<unknown>();
    command.on(`option:${option.name()}`, (value) => {
      const isCollected = Array.isArray(command.getOptionValue(option.attributeName()));
      if (!isCollected && values.add(value).size > 1)
        command.error(`--${option.name()} takes one value, and was given two. Run the command once for each.`);
    });
  }
}
