import { basename, dirname } from 'node:path';
import { counted, oneLine, writeFolder } from '@hotato/base';
import { folderFor, readPack } from '@hotato/contracts';
import { HEADER } from '@hotato/report';
import type { CommandDefinition } from '../../command.js';
import { TASK_CODES } from '../../exit-codes.js';
import { refuseExisting } from '../../output/overwriting.js';
import { refuseReplacingInput } from './shared.js';

interface Flags {
  readonly out?: string;
  readonly force?: boolean;
}

export const unpack: CommandDefinition<Flags> = {
  name: 'contract unpack',
  summary: 'check a packed contract, and write its folder',
  exitCodes: TASK_CODES,
  configure(command) {
    command
      .argument('<pack>', 'a file from "hotato contract pack"')
      .option('--out <dir>', 'a folder named ID.hotato, or the folder to put it in (default: beside the pack)')
      .option('--force', 'replace the contract if it exists');
  },
  async run({ out, force }, [path = '']) {
    const { id, files } = await readPack(path);
    const folder = out && /.\.hotato$/.test(basename(out)) ? out : folderFor(id, out ?? dirname(path));
    refuseExisting([folder], force);
    refuseReplacingInput(folder, [path]);
    writeFolder(folder, files);
    return {
      exitCode: 0,
      json: () => ({ ...HEADER, kind: 'contract-unpack', id, dir: folder, files: [...files.keys()], exit_code: 0 }),
      text: () =>
        oneLine(`Wrote ${counted(files.size, 'file')} to ${folder}. Next: check it with "hotato contract verify".`),
    };
  },
};
