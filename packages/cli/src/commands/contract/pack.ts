import { join } from 'node:path';
import { oneLine, writeFile } from '@hotato/base';
import { folderFor, packContract, readContract } from '@hotato/contracts';
import { sha256Of } from '@hotato/core';
import { HEADER } from '@hotato/report';
import type { CommandDefinition } from '../../command.js';
import { TASK_CODES } from '../../exit-codes.js';
import { refuseExisting } from '../../output/overwriting.js';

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
      .argument('<contract>', 'a folder named ID.hotato')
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
    return {
      exitCode: 0,
      json: () => ({ ...HEADER, kind: 'contract-pack', id, path, sha256: sha256Of(bytes), exit_code: 0 }),
      text: () => oneLine(`Wrote ${path}. Open it with "hotato contract unpack".`),
    };
  },
};
