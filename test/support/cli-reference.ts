import { Command } from 'commander';
import { DEFINITIONS } from '../../packages/cli/src/catalogue.js';
import { VERDICT_CODES } from '../../packages/cli/src/command.js';
import { MAIN_COMMANDS } from '../../packages/cli/src/commands/index.js';
import { declare } from '../../packages/cli/src/declare.js';
import { code, toTable } from './markdown.js';

/** The page is written by hand down to this line. */
export const MARK = '<!-- The rest of this page is generated from the source: npm test -- cli-reference --update -->';

const capitalise = (text) => text.replace(/^[a-z](?![a-z]*[A-Z])/, (letter) => letter.toUpperCase());
const link = (text, heading) => `[${text}](#${heading.toLowerCase().replaceAll(' ', '-')})`;
const join = (...parts) => parts.flat().filter(Boolean).join('\n\n');

/** Flags, variables and placeholders are set as code, so that Markdown leaves them alone. */
const toMarkdown = (text) =>
  text.replace(/(?<![\w-])--[a-z][\w-]*|\$?\b[A-Z]+(?:_[A-Z]+)+|<\w+>[\w.]*\w|~\/[\w./]*\w/g, code);

function describeInput({ description, argChoices, defaultValue }, isRequired) {
  const [, meaning, described] = /^(.*?)(?: \(default: (.*)\))?$/.exec(description);
  const choices = argChoices ? ` One of ${argChoices.map(code).join(', ')}.` : '';
  const byDefault = defaultValue === undefined ? toMarkdown(described ?? '') : code(defaultValue);
  return [`${toMarkdown(capitalise(meaning))}.${choices}`, isRequired ? 'required' : byDefault];
}

const spellArgument = (each) =>
  (each.required ? '<%>' : '[%]').replace('%', each.name() + (each.variadic ? '...' : ''));
const toFlagRow = (option) => [code(option.flags), ...describeInput(option, option.mandatory)];
const findGroup = (option) => option.helpGroupHeading?.replace(/:$/, '');

const COMMANDS = DEFINITIONS.map((definition) => {
  const parser = declare(definition, new Command());
  return { ...definition, args: parser.registeredArguments, flags: parser.options };
});

/** For each group of flags, the row of each flag as most commands have it. */
const GROUPS = new Map();
for (const option of COMMANDS.flatMap(({ flags }) => flags).filter(findGroup)) {
  const rows = GROUPS.get(findGroup(option)) ?? new Map();
  GROUPS.set(findGroup(option), rows.set(option.long, [...(rows.get(option.long) ?? []), toFlagRow(option)]));
}
const findCommonest = (rows) => {
  const count = (row) => rows.filter((each) => String(each) === String(row)).length;
  return rows.reduce((best, row) => (count(row) > count(best) ? row : best));
};
for (const rows of GROUPS.values()) for (const [name, all] of rows) rows.set(name, findCommonest(all));

const isShared = (option) => String(GROUPS.get(findGroup(option))?.get(option.long)) === String(toFlagRow(option));

function listShared(flags) {
  const groups = [...GROUPS].flatMap(([group, rows]) => {
    const taken = flags.filter((option) => isShared(option) && findGroup(option) === group);
    if (taken.length === 0) return [];
    const some = taken.length < rows.size ? ` (only ${taken.map(({ long }) => code(long)).join(', ')})` : '';
    return `the ${link(group.toLowerCase(), group)}${some}`;
  });
  return groups.length > 0 && `It takes ${new Intl.ListFormat('en-GB').format(groups)}.`;
}

function renderCommand({
  name,
  summary,
  details,
  examples = [],
  args,
  flags,
  exitCodes = VERDICT_CODES,
  schema,
  formats = [],
}) {
  const own = flags.filter((option) => !isShared(option) && option.long !== '--format');
  const codes = Object.entries(exitCodes).map(([number, meaning]) => `**${number}** ${toMarkdown(meaning)}`);
  return join(
    `### \`hotato ${name}\``,
    toMarkdown(`${capitalise(summary)}.${details ? ` ${details}` : ''}`),
    examples.length > 0 && ['```sh', ...examples.map((line) => `npx hotato ${line}`), '```'].join('\n'),
    toTable(
      ['Argument or flag', 'Meaning', 'Default'],
      [
        ...args.map((each) => [code(spellArgument(each)), ...describeInput(each, each.required)]),
        ...own.map(toFlagRow),
      ],
    ),
    [listShared(flags), formats.length > 0 && `\`--format\` also takes ${formats.map(code).join(' and ')}.`]
      .filter(Boolean)
      .join(' '),
    `Exit codes: ${codes.join('; ')}.${schema ? ` JSON: [\`${schema}\`](../../schema/${schema}).` : ''}`,
  );
}

/** Each platform has the same command, so the first stands for all. */
function foldPlatforms(commands) {
  const health = commands.filter(({ name }) => name.endsWith(' health'));
  const details = `STACK is one of ${health.map(({ name }) => name.split(' ')[0]).join(', ')}.`;
  return commands.flatMap((each) =>
    each === health[0] ? { ...each, name: 'STACK health', details } : health.includes(each) ? [] : each,
  );
}

export function renderCliReference() {
  const commands = foldPlatforms(COMMANDS);
  const sections = [...new Set(commands.map(({ section }) => section))];
  const inSection = (wanted) => commands.filter(({ section }) => section === wanted);
  const linkCommand = ({ name }) => {
    const linked = link(code(name), `hotato ${name}`);
    return MAIN_COMMANDS.includes(name) || name === 'contract verify' ? `**${linked}**` : linked;
  };
  return `${join(
    '## All commands',
    'The commands that most users need are in bold.',
    sections
      .map((section) => `- ${link(section, section)}: ${inSection(section).map(linkCommand).join(', ')}`)
      .join('\n'),
    sections.flatMap((section) => [`## ${section}`, ...inSection(section).map(renderCommand)]),
    '## Flags that commands share',
    [...GROUPS].flatMap(([group, rows]) => [
      `### ${group}`,
      toTable(['Flag', 'Meaning', 'Default'], [...rows.values()]),
    ]),
  )}\n`;
}
