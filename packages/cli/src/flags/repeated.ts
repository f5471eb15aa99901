import type { Command, Option } from 'commander';

const CHOOSERS = ['onset', 'call-id', 'suite', 'shard'];

const namesWhatToCheck = (option: Option): boolean =>
  (CHOOSERS.includes(option.name()) || /<(file|dir|path)>/.test(option.flags)) &&
  !option.description.endsWith('repeatable');

/** The parser keeps a flag's last value, so the call or file that was named first would go unchecked. */
export function refuseRepeatedFlags(command: Command): void {
  for (const option of command.options.filter(namesWhatToCheck)) {
    const values = new Set<unknown>();
    command.on(`option:${option.name()}`, (value) => {
      if (values.add(value).size > 1)
        command.error(`--${option.name()} takes one value, and was given two. Run the command once for each.`);
    });
  }
}
