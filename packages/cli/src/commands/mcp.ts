import { withFile } from '@hotato/core';
import { type RunCommand, serve } from '@hotato/mcp';
import type { CommandDefinition } from '../command.js';

export const mcp = (runCommand: RunCommand): CommandDefinition<{ readonly root: string }> => ({
  name: 'mcp',
  summary: 'serve tools to a coding agent, over MCP on standard input and output',
  configure(command) {
    command.option('--root <dir>', 'the folder to start in, and the only one to read and write', '.');
  },
  run({ root }) {
    withFile('read', root, () => process.chdir(root));
    serve(runCommand);
    // Standard output is the protocol's, so there is never an outcome to print. The process ends with its input.
    return new Promise(() => undefined);
  },
});
