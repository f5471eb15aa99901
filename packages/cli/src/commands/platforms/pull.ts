import { exitCodeOfPull, isSaved } from '@hotato/platforms';
import { paragraphs, renderPull, shellWord, toPullJson } from '@hotato/report';
import type { CommandDefinition } from '../../command.js';
import { OUTPUT_FOLDER } from '../triage/shared.js';
import { addSavingFlags, addSelectionFlags, type PullFlags, stackOption } from './flags.js';
import { pullInto, pullUnder } from './shared.js';

export const FOLDER_HELP = `where to save calls (default: ${OUTPUT_FOLDER}/calls/STACK)`;

export const pullTo = (out: string | undefined, flags: PullFlags): ReturnType<typeof pullInto> =>
  out === undefined ? pullUnder(OUTPUT_FOLDER, flags) : pullInto(out, flags);

export const pull: CommandDefinition<PullFlags & { readonly out?: string }> = {
  name: 'pull',
  summary: "download a platform's calls, with their transcripts and tool calls",
  configure(command) {
    addSavingFlags(
      addSelectionFlags(command.addOption(stackOption().makeOptionMandatory())).option('--out <dir>', FOLDER_HELP),
    );
  },
  async run(flags) {
    const pulled = await pullTo(flags.out, flags);
    const next = pulled.calls.some(isSaved) && `Next: hotato scan ${shellWord(pulled.folder)}`;
    return {
      exitCode: exitCodeOfPull(pulled),
      text: () => paragraphs(renderPull(pulled), next),
      json: () => toPullJson(pulled),
    };
  },
};
