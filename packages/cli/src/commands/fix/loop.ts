import { dirname, join, resolve } from 'node:path';
import { exists, HotatoError, quoteCommand, shellPath } from '@hotato/base';
import { findContracts } from '@hotato/contracts';
import { foldersIn } from '@hotato/core';
import {
  diagnose,
  type LoopState,
  listLoopMoments,
  makePlan,
  readLoopState,
  saveDocument,
  writeLoopState,
} from '@hotato/ladder';
import { HEADER } from '@hotato/report';
import { type Loop, renderLoop, toLoopJson } from '@hotato/report/ladder';
import { findConfigIn, readSource } from '@hotato/run';
import type { ScanJson } from '@hotato/schema';
import { toSavedPath } from '@hotato/triage';
import { type CommandDefinition, TASK_CODES } from '../../command.js';
import { addRunStackFlag, type SourceFlags } from '../../flags/call.js';
import { scanFolder } from '../triage/scan.js';
import { OUTPUT_FOLDER } from '../triage/shared.js';

interface Flags extends SourceFlags {
  readonly fixtures?: string;
  readonly state: string;
  readonly rediscover?: boolean;
}

const STATE = '.hotato/loop-state.json';

export const loop: CommandDefinition<Flags> = {
  name: 'loop',
  summary: 'scan calls, wait for your labels, and then plan a fix',
  exitCodes: TASK_CODES,
  schema: 'loop.schema.json',
  configure(command) {
    command
      .argument('[folder]', 'recordings to scan (default: the last ones)')
      .option('--fixtures <dir>', 'the contracts or fixtures that you labelled (default: the last ones)')
      .option('--state <file>', 'the file in which it keeps its progress', STATE)
      .option('--rediscover', 'scan the recordings again');
    addRunStackFlag(command);
  },
  async run(flags, [named]) {
    const earlier = readLoopState(flags.state);
    const [folder, fixtures] = [named ?? earlier?.folder ?? null, flags.fixtures ?? earlier?.fixtures ?? null];
    const isLabelled = fixtures !== null && holdsChecks(fixtures);
    if (folder === null && (flags.rediscover || !isLabelled))
      throw new HotatoError(
        'missing_input',
        `${fixtures === null || isLabelled ? '' : `${fixtures} holds no contracts or fixtures. `}Name a folder of recordings, as in ${quoteCommand('loop calls')}.`,
      );

    const stack = flags.stack ?? earlier?.stack ?? 'generic';
    const isKnown = !flags.rediscover && folder !== null && isScanned(folder, earlier);
    const moments = folder === null || isKnown ? (earlier?.moments ?? []) : await findMoments(folder, stack);
    const givenStack = stack === 'generic' ? undefined : stack;
    const diagnosis = isLabelled ? diagnose(await readSource(fixtures), givenStack) : undefined;
    const planPath = join(dirname(flags.state), 'loop-fixplan.json');
    const plan = diagnosis && { ...HEADER, ...makePlan({ diagnosis }, { stack: diagnosis.stack, path: planPath }) };
    if (plan) saveDocument(planPath, plan);
    const state: LoopState = {
      stage: plan ? 'awaiting_verify' : 'awaiting_label',
      run: (earlier?.run ?? 0) + 1,
      folder,
      fixtures,
      stack,
      scan: folder && join(OUTPUT_FOLDER, 'scan.html'),
      moments,
      plan: plan ? planPath : null,
    };
    writeLoopState(flags.state, state);
    const done: Loop = {
      state,
      statePath: flags.state,
      isDefaultState: flags.state === STATE,
      didScan: folder !== null && !isKnown,
      diagnosis,
      plan,
      keeps: fixtures !== null && exists(foldersIn(fixtures).scenarios) ? 'fixtures' : 'contracts',
      canReplay: findConfigIn('.') !== undefined,
    };
    return { exitCode: 0, text: () => renderLoop(done), json: () => toLoopJson(done) };
  },
};

const holdsChecks = (folder: string): boolean =>
  exists(folder) && (findContracts(folder).length > 0 || exists(foldersIn(folder).scenarios));

/** `pin` finds a moment by its saved autopsy, so a scan whose output is gone must be made again. */
const isScanned = (folder: string, earlier: LoopState | undefined): boolean =>
  typeof earlier?.folder === 'string' &&
  resolve(earlier.folder) === resolve(folder) &&
  earlier.moments.every(({ id }) => exists(toSavedPath(id.replace(/#\d+$/, ''), OUTPUT_FOLDER)));

async function findMoments(folder: string, stack: LoopState['stack']): Promise<LoopState['moments']> {
  const { exitCode, json } = await scanFolder(folder, { out: OUTPUT_FOLDER, stack });
  if (exitCode === 0) return listLoopMoments(json() as ScanJson);
  throw new HotatoError(
    'not_scorable',
    `No call in ${folder} could be scored. ${quoteCommand(`scan ${shellPath(folder)}`)} says why.`,
  );
}
