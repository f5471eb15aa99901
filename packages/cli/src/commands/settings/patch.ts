import { oneLine, paragraphs } from '@hotato/base';
import { makePatch, readPlan, saveDocument } from '@hotato/ladder';
import { HEADER } from '@hotato/report';
import { renderPatch } from '@hotato/report/ladder';
import { type CommandDefinition, TASK_CODES } from '../../command.js';

export const patchCommand: CommandDefinition<{ readonly out?: string }> = {
  name: 'patch',
  summary: 'print the edit or the API request that carries out a plan',
  exitCodes: { ...TASK_CODES, 0: 'done, even if the plan leads to no patch' },
  schema: 'patch.schema.json',
  configure(command) {
    command
      .argument('<plan>', 'the file that "plan" saved')
      .option('--out <file>', 'where to save the patch, for "apply" and "fix trial"');
  },
  run({ out }, [path = '']) {
    const patch = { ...HEADER, ...makePatch(readPlan(path), path) };
    if (out !== undefined) saveDocument(out, patch);
    const ending = out === undefined ? patch.honest : `Saved ${oneLine(out)}. Nothing else was changed.`;
    return { exitCode: 0, text: () => paragraphs(renderPatch(patch), ending), json: () => patch };
  },
};
