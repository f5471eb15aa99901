import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TOOLS } from '../../packages/mcp/src/tools.js';
import { ACTION } from '../support/action.js';
import { ROOT } from '../support/index.js';
import { code, formatMarkdown, toTable } from '../support/markdown.js';

const GENERATED_TABLE = /(?<=^<!-- Generated from .* -->\n\n)\|.*(\n\|.*)*/gm;

/** The page is its own snapshot, once each marked table has been replaced. */
async function expectTables(page, tables) {
  const path = join(ROOT, 'docs/reference', page);
  const text = readFileSync(path, 'utf8');
  expect(text.match(GENERATED_TABLE)).toHaveLength(tables.length);
  await expect(formatMarkdown(text.replace(GENERATED_TABLE, () => tables.shift()))).toMatchFileSnapshot(path);
}

test("the Action's inputs and outputs are as action.yml has them", async () => {
  const inputs = Object.entries(ACTION.inputs).map(([name, input]) => [
    code(name),
    input.description,
    input.default ? code(input.default) : '',
  ]);
  const outputs = Object.entries(ACTION.outputs).map(([name, { description }]) => [code(name), description]);
  await expectTables('action.md', [
    toTable(['Input', 'Meaning', 'Default'], inputs),
    toTable(['Output', 'Value'], outputs),
  ]);
});

test("the MCP server's tools are as it declares them", async () => {
  const showArgument = ([name, { type }]) => (type.safeParse(undefined).success ? code(name) : `**${code(name)}**`);
  const tools = TOOLS.map(({ name, title, command, parameters }) => [
    code(name),
    title,
    `[${code(command)}](cli.md#hotato-${command.replaceAll(' ', '-')})`,
    Object.entries(parameters).map(showArgument).join(', '),
  ]);
  await expectTables('mcp.md', [toTable(['Tool', 'Purpose', 'Runs', 'Arguments'], tools)]);
});
