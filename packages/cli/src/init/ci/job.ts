import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { shellWord } from '@hotato/base';
import { CONTRACTS, FIXTURES } from '../folders.js';
import { type Installation, MANAGER_SETUP, spellForManager } from '../installation.js';
import { type Project, pathFrom } from '../project.js';

/** What every CI system is to do. Its lines run in a POSIX shell, each from the top of the repository. */
export interface CiJob {
  /** Each package of a monorepo gets its own. */
  readonly name: string;
  readonly nodeVersion: number;
  readonly install: readonly string[];
  readonly verify: string;
  readonly junit: string;
}

const JUNIT = 'hotato-output/junit/hotato.xml';

export function planJob({ root, folder, suffix }: Project, installation: Installation): CiJob {
  const runIn = (where: string, line: string): string =>
    where === root ? line : `(cd ${shellWord(`./${pathFrom(root, where)}`)} && ${line})`;
  const labels = `${FIXTURES}/scenarios`;
  // Fixtures that are here now may not go missing, and those that come later must not go unchecked.
  const fixtures = existsSync(join(folder, labels))
    ? `--fixtures ${FIXTURES}`
    : `$(test -d ${labels} && echo --fixtures ${FIXTURES})`;
  const prove = ['hotato', 'prove', '--contracts', CONTRACTS, fixtures, '--junit', JUNIT];
  const install = spellForManager(installation, installation.isLocked ? 'frozen' : 'install');
  return {
    name: `voice${suffix.replace(/[^\w-]/g, '_')}`,
    nodeVersion: Number.parseInt(process.versions.node, 10),
    install: [MANAGER_SETUP[installation.manager] ?? [], runIn(installation.folder, install)].flat(),
    verify: runIn(folder, spellForManager(installation, 'execute-local', ...prove)),
    junit: pathFrom(root, join(folder, JUNIT)),
  };
}
