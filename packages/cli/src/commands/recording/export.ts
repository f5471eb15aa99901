import { basename, join } from 'node:path';
import { counted, HotatoError, oneLine, writeChunks, writeFile } from '@hotato/base';
import {
  framesOf,
  oneByOne,
  type Recording,
  type Result,
  recordingOf,
  resolveThresholds,
  resultOf,
  scoreAsFound,
  scoreCall,
  scoreFixture,
} from '@hotato/core';
import { eventsOf, framesCsvHead, HEADER, renderEventsCsv, renderFramesCsv } from '@hotato/report';
import { loadSuiteFixtures } from '@hotato/run';
import type { ExportJson } from '@hotato/schema';
import { pathsOf } from '@hotato/triage';
import type { CommandDefinition } from '../../command.js';
import { givenLabelFrom } from '../../flags/call.js';
import { addSuiteFlags, asksForSuite, type SuiteFlags, suiteFrom } from '../../flags/suite.js';
import { refuseExisting } from '../../output/overwriting.js';
import { OUTPUT_FOLDER } from '../triage/shared.js';
import { addRecordingFlags, callOf, fileFrom, type RecordingFlags } from './shared.js';

interface Flags extends RecordingFlags, SuiteFlags {
  readonly out: string;
  readonly force?: boolean;
}

interface Scored {
  readonly id: string;
  readonly results: readonly Result[];
  /** Undefined if the audio could not be read. */
  readonly recording?: Recording;
}

export const exportCommand: CommandDefinition<Flags> = {
  name: 'export',
  summary: 'write the moments and the frames of a call, or of a suite, as CSV',
  exitCodes: { 0: 'done', 2: 'bad input, or a call that is not scorable' },
  schema: 'export.schema.json',
  configure(command) {
    addSuiteFlags(addRecordingFlags(command))
      .option('--out <dir>', 'where to write events.csv and frames.csv', `${OUTPUT_FOLDER}/export`)
      .option('--force', 'replace them');
  },
  run(flags, [named]) {
    const [eventsPath, framesPath] = [join(flags.out, 'events.csv'), join(flags.out, 'frames.csv')];
    refuseExisting([eventsPath, framesPath], flags.force);
    const calls = asksForSuite(flags) ? scoreSuite(flags, named) : [scoreOne(flags, named)];
    const results: Result[] = [];
    function* frames(): Generator<string> {
      yield framesCsvHead();
      for (const call of calls) {
        results.push(...call.results);
        if (call.recording) yield* renderFramesCsv(call.id, framesOf(call.recording));
      }
    }
    writeChunks(framesPath, frames());
    const events = eventsOf(results);
    writeFile(eventsPath, renderEventsCsv(events));

    const unscored = events.filter(({ moment }) => !moment).length;
    const exitCode = unscored > 0 ? 2 : 0;
    const doubt = unscored > 0 ? `, ${unscored} not scorable: see its reason column` : '';
    return {
      exitCode,
      text: () => oneLine(`Wrote ${eventsPath} (${counted(events.length, 'event')}${doubt}) and ${framesPath}`),
      json: (): ExportJson => ({
        ...HEADER,
        kind: 'export',
        files: { events: eventsPath, frames: framesPath },
        events: events.length,
        not_scorable: unscored,
        exit_code: exitCode,
      }),
    };
  },
};

function scoreOne(flags: Flags, named: string | undefined): Scored {
  const [label, file] = [givenLabelFrom(flags), fileFrom('export', flags, named)];
  const call = callOf(file);
  const id = basename(pathsOf(file)[0] as string);
  const [first, ...others] = label ? [scoreCall(call, label)] : scoreAsFound(call);
  const result = resultOf({ id, title: id }, call, first as Result['score']);
  return { id, results: [result, ...others.map((score) => ({ ...result, score }))], recording: recordingOf(call) };
}

function scoreSuite(flags: Flags, named: string | undefined): Iterable<Scored> {
  if (named !== undefined) throw new HotatoError('mode_conflict', 'Name either a recording or a suite, not both.');
  const fixtures = loadSuiteFixtures({
    ...suiteFrom(flags),
    stack: flags.stack,
    thresholds: resolveThresholds(flags.threshold),
  });
  return (function* () {
    for (const fixture of oneByOne(fixtures)) {
      const result = scoreFixture(fixture);
      yield { id: fixture.id, results: [result], recording: result.provenance ? recordingOf(fixture.call) : undefined };
    }
  })();
}
