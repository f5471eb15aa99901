import { paragraphs, shellPath } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { exitCodeOfPull, isSaved } from '@hotato/platforms';
import { renderPull, toPullJson } from '@hotato/report';
import type { CommandDefinition } from '../../command.js';
import { addSavingFlags, addSelectionFlags, type PullFlags, stackOption } from './flags.js';
import { FOLDER_HELP, pullTo } from './shared.js';

export const pull: CommandDefinition<PullFlags & { readonly out?: string }> = {
  name: 'pull',
  summary: 'download calls from a platform such as Vapi, Retell or Twilio',
  details: 'Each call is saved with its transcript and its tool calls, ready for scan.',
  examples: ['pull --stack vapi --since 24h', 'pull --stack retell --limit 50 --out calls'],
  exitCodes: { 0: 'a call was saved, or there was none to pull', 2: 'bad input, or no call could be downloaded' },
  schema: 'pull.schema.json',
  configure(command) {
    addSavingFlags(
      addSelectionFlags(command.addOption(stackOption().makeOptionMandatory())).option('--out <dir>', FOLDER_HELP),
    );
  },
  async run(flags) {
    const pulled = await pullTo(flags.out, flags);
    const next = pulled.calls.some(isSaved) && `Next: ${hotatoCommand(`scan ${shellPath(pulled.folder)}`)}`;
    return {
      exitCode: exitCodeOfPull(pulled),
      text: () => paragraphs(renderPull(pulled), next),
      json: () => toPullJson(pulled),
    };
  },
};
