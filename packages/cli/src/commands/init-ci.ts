import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { indent, oneLine, paragraphs, readText, section } from '@hotato/base';
import { Option } from 'commander';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../command.js';
import { planJob } from '../init/ci/job.js';
import { SYSTEMS } from '../init/ci/systems.js';
import { hasOwnContracts } from '../init/folders.js';
import { detectInstallation, spellForManager } from '../init/installation.js';
import { writeOwnFile } from '../init/own-file.js';
import { pathFrom, projectIn } from '../init/project.js';
import { listGateSteps } from '../init/remaining.js';
import { chooseProjectFolder } from '../init/set-up.js';

interface Flags {
  readonly system: keyof typeof SYSTEMS;
  readonly out?: string;
  readonly force?: boolean;
}

export const initCi: CommandDefinition<Flags> = {
  name: 'init ci',
  summary: 'write a CI pipeline that checks your contracts and fixtures',
  exitCodes: TASK_CODES,
  configure(command) {
    command
      .addOption(new Option('--system <name>', 'the CI system').choices(Object.keys(SYSTEMS)).makeOptionMandatory())
      .option('--out <dir>', "the project's folder (default: the package that you are in)")
      .option('--force', 'replace a pipeline that this command wrote');
  },
  async run({ system: name, out, force }) {
    const [project, system] = [projectIn(chooseProjectFolder(out)), SYSTEMS[name]];
    const installation = await detectInstallation(project);
    const job = planJob(project, installation);
    const body = system.render(job);
    // --force knows its own file by this line, so it is left out of what a user pastes into theirs.
    const pipeline = `${system.comment ?? '#'} Written by "hotato init ci". The job "${job.name}" fails if a contract or a fixture does, or with no contracts.\n${body}`;
    const file = join(project.root, system.path(project.suffix));
    const { action } = writeOwnFile(file, pipeline, force);
    const path = pathFrom(process.cwd(), file);
    const toAdd = existsSync(file) && readText(file) === pipeline ? null : body;
    const autopsy = spellForManager(installation, 'execute-local', 'hotato', 'autopsy');
    const next = [
      ...listGateSteps(project, installation),
      ...(hasOwnContracts(project.folder)
        ? []
        : [`The job fails until there is a contract. Give a recording to "${autopsy}", and pin a bad moment.`]),
      `Commit ${path}, and ${system.gating}.`,
    ];
    return toOutcome(
      {
        kind: 'init-ci',
        system: name,
        package_manager: installation.manager,
        files: [{ path, action }],
        to_add: toAdd,
        next,
      },
      paragraphs(
        toAdd === null
          ? oneLine(action === 'kept' ? `${path} is up to date.` : `Wrote ${path}.`)
          : `${oneLine(`${path} is there already, and was left as it is. ${system.merging}:`)}\n\n${indent(toAdd.trimEnd())}`,
        section(
          'Left to do:',
          next.map((step, at) => oneLine(`${at + 1}. ${step}`)),
        ),
      ),
    );
  },
};
