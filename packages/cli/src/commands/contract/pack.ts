import { basename, dirname, join } from 'node:path';
import { counted, oneLine, shellPath, writeFile, writeFolder } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { folderFor, packContract, readContract, readPack } from '@hotato/contracts';
import { hashFile } from '@hotato/core';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../../command.js';
import { refuseExisting } from '../../output/overwriting.js';
import { refuseReplacingInput } from './shared.js';

interface Flags {
  readonly out?: string;
  readonly force?: boolean;
}

export const pack: CommandDefinition<Flags> = {
  name: 'contract pack',
  summary: 'put a contract in one file, to send or to archive',
  exitCodes: TASK_CODES,
  configure(command) {
    command
      .argument('<contract>', 'a contract, which is a folder named ID.hotato')
      .option('--out <path>', 'a .pack or .zip file, or the folder for ID.hotato.pack (default: beside the contract)')
      .option('--force', 'replace the file if it exists');
  },
  async run({ out, force }, [folder = '']) {
    const contract = readContract(folder);
    const { id } = contract;
    const path = out && /\.(pack|zip)$/i.test(out) ? out : `${folderFor(id, out ?? join(folder, '..'))}.pack`;
    refuseExisting([path], force);
    const bytes = await packContract(contract);
    writeFile(path, bytes);
    return toOutcome(
      { kind: 'contract-pack', id, path, sha256: hashFile(bytes) },
      oneLine(`Wrote ${path}. To open it: ${hotatoCommand(`contract unpack ${shellPath(path)}`)}`),
    );
  },
};

export const unpack: CommandDefinition<Flags> = {
  name: 'contract unpack',
  summary: 'check a packed contract, and write its folder',
  exitCodes: TASK_CODES,
  configure(command) {
    command
      .argument('<pack>', 'a file from "contract pack"')
      .option('--out <dir>', 'a folder named ID.hotato, or the folder to put it in (default: beside the pack)')
      .option('--force', 'replace the contract if it exists');
  },
  async run({ out, force }, [path = '']) {
    const { id, name, files } = await readPack(path);
    const folder = out && /.\.hotato$/.test(basename(out)) ? out : folderFor(name, out ?? dirname(path));
    refuseExisting([folder], force);
    refuseReplacingInput(folder, [path]);
    writeFolder(folder, files);
    return toOutcome(
      { kind: 'contract-unpack', id, dir: folder, files: [...files.keys()] },
      oneLine(
        `Wrote ${counted(files.size, 'file')} to ${folder}. Next, check it: ${hotatoCommand(`contract verify ${shellPath(folder)}`)}`,
      ),
    );
  },
};
