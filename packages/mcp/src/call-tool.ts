import { type ExitCode, HotatoError, suggest } from '@hotato/base';
import { HEADER, toErrorJson } from '@hotato/report';
import type { CallToolResult } from '@modelcontextprotocol/server';
import { type Invocation, type Tool, toInputSchema, toInvocation, type Values } from './tool.js';

interface Reply {
  readonly exitCode: ExitCode;
  readonly document: object;
}

/** Gives what the command would print with `--format json`. It throws nothing but a `HotatoError`. */
export type RunCommand = (invocation: Invocation) => Promise<Reply>;

export async function callTool(tool: Tool, given: object, run: RunCommand): Promise<CallToolResult> {
  try {
    const values = readValues(tool, given);
    tool.check?.(values);
    const { exitCode, document } = await run(toInvocation(tool, values));
    const { listName } = tool;
    return toResult({
      exitCode,
      document: listName ? { ...HEADER, [listName]: document, exit_code: exitCode } : document,
    });
  } catch (error) {
    if (!(error instanceof HotatoError)) throw error;
    const document = toErrorJson(new HotatoError(error.code, renameFlags(tool, error.message)));
    return toResult({ exitCode: 2, document });
  }
}

/** A failing verdict is an answer. Having no verdict is an error, so that it cannot be taken for a pass. */
const toResult = ({ exitCode, document }: Reply): CallToolResult => ({
  content: [{ type: 'text', text: JSON.stringify(document) }],
  structuredContent: { ...document },
  isError: exitCode === 2,
});

/** Many clients send null for an argument that they leave out. */
function readValues(tool: Tool, given: object): Values {
  const values = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
  const issues = toInputSchema(tool).safeParse(values).error?.issues ?? [];
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  if (!issue) return values;
  if (issue.code === 'unrecognized_keys') {
    const [stray = ''] = issue.keys;
    const next = suggest(stray, Object.keys(tool.parameters));
    throw new HotatoError('usage_error', `${tool.name} has no argument "${stray}". ${next}`);
  }
  const name = String(issue.path[0]);
  if (name in values) throw new HotatoError('usage_error', `The argument "${name}" is wrong. ${issue.message}.`);
  throw new HotatoError('missing_input', `${tool.name} needs the argument "${name}".`);
}

/** The command's messages name its flags. */
function renameFlags({ parameters }: Tool, message: string): string {
  const names = new Map<unknown, string>(Object.entries(parameters).map(([name, { flag }]) => [flag, `"${name}"`]));
  return message.replace(/(?<=^| )--[a-z][a-z-]*(?=$|[ ,]|\.( |$))/g, (flag) => names.get(flag) ?? flag);
}
