import { basename, join } from 'node:path';
import {
  counted,
  exitCodeFor,
  HotatoError,
  oneLine,
  paragraphs,
  reportProgress,
  tally,
  writeChunks,
  writeFile,
  writeJson,
} from '@hotato/base';
import {
  buildResult,
  fixturePaths,
  foldersIn,
  listFrames,
  oneByOne,
  type Recording,
  type Result,
  requireRecording,
  resolveThresholds,
  scoreAsFound,
  scoreCall,
  scoreFixture,
  writeFixture,
} from '@hotato/core';
import { buildSuite, renderCall } from '@hotato/corpus';
import { type Finding, fromResult, named } from '@hotato/findings';
import { framesCsvHead, HEADER, listEvents, renderEventsCsv, renderFramesCsv } from '@hotato/report';
import { renderGate } from '@hotato/report/review';
import { loadSuiteFixtures, nameFixtures, type Suite } from '@hotato/run';
import type { ExportJson } from '@hotato/schema';
import { listAudioPaths } from '@hotato/triage';
import type { Option } from 'commander';
import type { CommandDefinition } from '../../command.js';
import { givenLabelFrom, refuseIdleFlags } from '../../flags/call.js';
import { addSuiteFlags, asksForSuite, type SuiteFlags, suiteFrom } from '../../flags/suite.js';
import { refuseExisting } from '../../output/overwriting.js';
import { toRunOutcome } from '../run.js';
import { OUTPUT_FOLDER } from '../triage/shared.js';
import { gateOnGaps } from './gap-gate.js';
import { addRecordingFlags, fileFrom, loadTwoChannels, type RecordingFlags } from './shared.js';

interface Flags extends RecordingFlags, SuiteFlags {
  readonly out: string;
  readonly force?: boolean;
  readonly withAudio?: boolean;
}

interface Scored {
  readonly id: string;
  readonly results: readonly Result[];
  /** Undefined if the audio could not be read. */
  readonly recording?: Recording;
}

export const exportCommand: CommandDefinition<Flags> = {
  name: 'export',
  summary: 'write the measurements of a call or a suite as CSV',
  exitCodes: {
    0: 'done',
    1: "the response gap's p95 is over --max-response-gap, or an answer never came",
    2: 'bad input, a call that cannot be scored, or no wait to compare with that bound',
  },
  schema: 'export.schema.json',
  configure(command) {
    addSuiteFlags(addRecordingFlags(command))
      .option('--out <dir>', 'where to write events.csv, frames.csv and envelope.json', `${OUTPUT_FOLDER}/export`)
      .option('--with-audio', "with --suite, also write the suite's labels and recordings there, as fixtures")
      .option('--force', 'replace files that are there');
    const bound = command.options.find(({ long }) => long === '--max-response-gap') as Option;
    bound.description = 'exit 1 if the 95th percentile of the waits for an answer is over this';
  },
  run({ maxResponseGap, ...others }, [path]) {
    // The flag bounds the p95 of any export, and each answer too where answers are what is expected.
    const flags = others.expect === 'respond' ? { ...others, maxResponseGap } : others;
    const [eventsPath, framesPath] = [join(flags.out, 'events.csv'), join(flags.out, 'frames.csv')];
    const envelopePath = join(flags.out, 'envelope.json');
    const suite = asksForSuite(flags) ? suiteFrom(flags) : undefined;
    const bundled = suite && !suite.folders ? suite.name : undefined;
    if (bundled === undefined) refuseIdleFlags(flags, ['withAudio'], 'a bundled suite. Name one with --suite');
    const copies = bundled !== undefined && flags.withAudio ? buildSuite(bundled) : [];
    const copyPaths = copies.flatMap(({ label }) => Object.values(fixturePaths(flags.out, label)));
    refuseExisting([eventsPath, framesPath, envelopePath, ...copyPaths], flags.force);
    const calls = suite ? scoreSuite(suite, flags, path) : [scoreOne(flags, path)];
    const byCall: (readonly Result[])[] = [];
    function* frames(): Generator<string> {
      yield framesCsvHead();
      for (const call of calls) {
        reportProgress(`Exporting ${call.id}`, { willBlock: true });
        byCall.push(call.results);
        if (call.recording) yield* renderFramesCsv(call.id, listFrames(call.recording));
      }
    }
    writeChunks(framesPath, frames());
    for (const { label, script } of copies) writeFixture(flags.out, label, renderCall(script));
    const results = byCall.flat();
    const events = listEvents(results);
    writeFile(eventsPath, renderEventsCsv(events));
    const findings = suite ? nameFixtures(results, suite) : results.map(nameMoments);
    writeJson(envelopePath, toRunOutcome(findings, { suite, stack: flags.stack }).json());

    const unscored = events.filter(({ moment }) => !moment).length;
    const scores = byCall.map((each) => each.map(({ score }) => score));
    const gate = maxResponseGap === undefined ? undefined : gateOnGaps(scores, maxResponseGap);
    const exitCode = gate ? exitCodeFor(tally([gate])) : unscored > 0 ? 2 : 0;
    const doubt = unscored > 0 ? `, ${unscored} not scorable: see its reason column` : '';
    return {
      exitCode,
      text: () =>
        paragraphs(
          oneLine(
            `Wrote ${eventsPath} (${counted(events.length, 'event')}${doubt}), ${framesPath} and ${envelopePath}`,
          ),
          copies.length > 0 &&
            oneLine(
              `Its labels are in ${foldersIn(flags.out).scenarios}, and its recordings in ${foldersIn(flags.out).audio}`,
            ),
          gate && renderGate('export', gate),
        ),
      json: (): ExportJson => ({
        ...HEADER,
        kind: 'export',
        files: { events: eventsPath, frames: framesPath, envelope: envelopePath },
        events: events.length,
        not_scorable: unscored,
        gate: gate && {
          status: gate.status,
          max_response_gap_sec: maxResponseGap,
          p95_sec: gate.p95,
          reason: gate.reason,
        },
        exit_code: exitCode,
      }),
    };
  },
};

const nameMoments = (result: Result): Finding =>
  named(
    {
      source: 'fixture',
      name: `fixture:${result.id}`,
      id: result.id,
      title: result.title,
      variant: result.score.label.expect,
    },
    fromResult(result, 'recording'),
  );

function scoreOne(flags: Flags, path: string | undefined): Scored {
  const [label, file] = [givenLabelFrom(flags), fileFrom('export', flags, path)];
  const call = loadTwoChannels(file);
  const id = basename(listAudioPaths(file)[0] as string);
  const [first, ...others] = label ? [scoreCall(call, label)] : scoreAsFound(call);
  const result = buildResult({ id, title: id }, call, first as Result['score']);
  return { id, results: [result, ...others.map((score) => ({ ...result, score }))], recording: requireRecording(call) };
}

function scoreSuite(suite: Suite, flags: Flags, path: string | undefined): Iterable<Scored> {
  if (path !== undefined) throw new HotatoError('mode_conflict', 'Name either a recording or a suite, not both.');
  const fixtures = loadSuiteFixtures({
    ...suite,
    stack: flags.stack,
    thresholds: resolveThresholds(flags.threshold),
  });
  return (function* () {
    for (const fixture of oneByOne(fixtures)) {
      const result = scoreFixture(fixture);
      yield {
        id: fixture.id,
        results: [result],
        recording: result.provenance ? requireRecording(fixture.call) : undefined,
      };
    }
  })();
}
