import { confineTo, quoteCommand, VERSION } from '@hotato/base';
import { McpServer, type StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { callTool, type RunCommand } from './call-tool.js';
import { type Tool, toInputSchema } from './tool.js';
import { TOOLS } from './tools.js';

/** Serves on standard input and output until the client closes them. It confines the process to its working folder. */
export function serveMcp(run: RunCommand): void {
  const folder = confineTo('.');
  serveStdio(() => createServer(folder, run));
  console.error(`hotato: serving MCP on standard input and output, for the files under ${folder}`);
}

function createServer(folder: string, run: RunCommand): McpServer {
  const server = new McpServer({ name: 'hotato', version: VERSION }, { instructions: instructionsFor(folder) });
  for (const tool of TOOLS) {
    const { name, title, description, annotations } = tool;
    server.registerTool(
      name,
      {
        title,
        description,
        inputSchema: advertised(tool),
        annotations: { ...annotations, openWorldHint: false },
      },
      (given) => callTool(tool, given, run),
    );
  }
  return server;
}

/** The SDK reports a bad argument as bare text. So it only lists the schema, and `callTool` applies it. */
const advertised = (tool: Tool): StandardSchemaWithJSON<object> => ({
  '~standard': { ...toInputSchema(tool)['~standard'], validate: (value) => ({ value: value as object }) },
});

const instructionsFor = (folder: string): string =>
  `hotato tests voice agents from recordings, offline. Find the bad moments in a call with autopsy, keep one as a regression test with pin, and check those with contract_verify. voice_eval_run scores one moment, and test_run checks what was said and done.
If the team keeps a workspace, fleet_status and candidate_list read it. Only a person can label its moments.
Each tool returns one JSON document. Its exit_code is 0 for a pass, 1 for a failure, and 2 for bad input or no verdict, which is never a pass.
Paths start from ${folder}, and must stay under it.
No tool calls the agent, so none can show that a fix works on an old recording. For that, run ${quoteCommand('contract verify contracts')} in a shell, with --live or the agent's address as --agent-url.`;
