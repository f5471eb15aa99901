import { stopProgress, withFile } from '@hotato/base';
import { type RunCommand, serveMcp } from '@hotato/mcp';
import { type CommandDefinition, TASK_CODES } from '../command.js';

export const mcp = (runCommand: RunCommand): CommandDefinition<{ readonly root: string }> => ({
  name: 'mcp',
  summary: 'serve tools over MCP, on standard input and output',
  exitCodes: TASK_CODES,
  configure(command) {
    command.option('--root <dir>', 'the folder to start in, and the only one to read and write', '.');
  },
  run({ root }) {
    withFile('read', root, () => process.chdir(root));
    stopProgress();
    serveMcp(runCommand);
    // Standard output is the protocol's, so there is never an outcome to print. The process ends with its input.
    return new Promise(() => undefined);
  },
});
