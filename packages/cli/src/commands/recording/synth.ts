import { join, parse } from 'node:path';
import { reportProgress, writeFile } from '@hotato/base';
import { peekDurationSec } from '@hotato/core';
import { type ConditionLevels, refuseLongSynthesis, sweepConditions } from '@hotato/live';
import { renderSynth, toSynthJson } from '@hotato/report';
import { listAudioPaths } from '@hotato/triage';
import { type CommandDefinition, MOMENT_CODES } from '../../command.js';
import { labelFrom } from '../../flags/call.js';
import { addLineFlags, CONDITIONS } from '../../flags/line.js';
import { toFlag } from '../../flags/option.js';
import { refuseExisting } from '../../output/overwriting.js';
import { OUTPUT_FOLDER } from '../triage/shared.js';
import { addRecordingFlags, fileFrom, loadTwoChannels, type RecordingFlags } from './shared.js';

interface Flags extends RecordingFlags, ConditionLevels {
  readonly seed: number;
  readonly out: string;
  readonly force?: boolean;
}

export const synth: CommandDefinition<Flags> = {
  name: 'synth',
  summary: 'add noise to a recording, and find where its verdict changes',
  exitCodes: MOMENT_CODES,
  schema: 'synth.schema.json',
  configure(command) {
    addLineFlags(addRecordingFlags(command, 'yield'), 'the seed of the noise; the same seed gives the same audio')
      .option('--out <dir>', 'where to write the synthetic calls', `${OUTPUT_FOLDER}/synth`)
      .option('--force', 'replace files that are there');
  },
  run(flags, [named]) {
    const [label, file] = [labelFrom(flags), fileFrom('synth', flags, named)];
    const given = Object.fromEntries(
      CONDITIONS.flatMap((name) => (flags[name] === undefined ? [] : [[name, flags[name]]])),
    );
    for (const path of listAudioPaths(file)) refuseLongSynthesis(path, peekDurationSec(path));
    reportProgress('Trying each level of the line', { willBlock: true });
    const synthesis = sweepConditions(loadTwoChannels(file), label, given, flags.seed);
    const stem = parse(listAudioPaths(file)[0] as string).name;
    const paths = synthesis.variants.map(({ levels }) =>
      join(flags.out, `${stem}.${nameLevels(levels)}.synthetic.wav`),
    );
    refuseExisting(paths, flags.force);
    for (const [index, { wav }] of synthesis.variants.entries()) writeFile(paths[index] as string, wav);
    return { exitCode: 0, text: () => renderSynth(synthesis, paths), json: () => toSynthJson(synthesis, paths) };
  },
};

const nameLevels = (levels: ConditionLevels): string =>
  Object.entries(levels)
    .map(([name, level]) => `${toFlag(name).slice(2)}=${level}`)
    .join('.');
