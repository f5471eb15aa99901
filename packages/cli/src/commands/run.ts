import { basename } from 'node:path';
import { HotatoError, writeFile } from '@hotato/base';
import {
  type Call,
  framesOf,
  type Run,
  recordingOf,
  resolveThresholds,
  resultOf,
  scoreCall,
  summariseRun,
  whileHashing,
} from '@hotato/core';
import { replaySuite, runSuite } from '@hotato/gate';
import type { ReplaySettings } from '@hotato/live';
import { pageOfRun } from '@hotato/page';
import { renderFrameDump, renderRun, toEnvelope } from '@hotato/render';
import { checksOfRun } from '@hotato/results';
import type { CommandDefinition } from '../command.js';
import { type AudioFlags, addAudioFlags, addLabelFlags, callFrom, type LabelFlags, labelFrom } from '../flags/call.js';
import { addTranscriptFlags, type TranscriptFlags, transcriptFrom } from '../flags/evidence.js';
import { addLiveFlags, type LiveFlags, replayFrom } from '../flags/live.js';
import { type CheckingCommand, withResultFlags } from '../flags/result.js';
import { addSuiteFlags, asksForSuite, type SuiteFlags, suiteFrom } from '../flags/suite.js';
import { refuseOverwritingInput } from '../output/overwriting.js';

export interface RunFlags extends AudioFlags, LabelFlags, LiveFlags, SuiteFlags, TranscriptFlags {
  readonly dumpFrames?: string;
  readonly echoGate?: boolean;
  readonly fail: boolean;
}

const MAX_DUMP_HOURS = 4;

export const scoring: CheckingCommand<RunFlags> = {
  name: 'run',
  summary: 'score one call, or a suite of labelled calls',
  configure(command) {
    addSuiteFlags(addLabelFlags(addAudioFlags(command), { required: false }))
      .option('--dump-frames <file>', "write each frame's level, threshold and state as JSON")
      .option('--echo-gate', 'give no verdict on a yield when the caller channel carries echo')
      .option('--no-fail', 'exit 0 when a verdict is a failure');
    addLiveFlags(addTranscriptFlags(command));
  },
  async run(flags) {
    const live = replayFrom(flags);
    const transcript = transcriptFrom(flags);
    const isSuite = asksForSuite(flags) || live !== undefined;
    const scored = await (isSuite ? scoreSuite(flags, live) : scoreOne(flags));
    const forgiven = scored.counts['not-scorable'] > 0 ? 2 : 0;
    const result: Run = flags.fail ? scored : { ...scored, exitCode: forgiven };
    return {
      exitCode: result.exitCode,
      text: () => renderRun(result),
      json: () => toEnvelope(result),
      report: () => ({
        name: result.suite?.name ?? 'hotato run',
        checks: checksOfRun(result),
        page: (options) => pageOfRun(result, { ...options, transcript }),
      }),
    };
  },
};

export const run: CommandDefinition<RunFlags> = { ...withResultFlags(scoring), schema: 'envelope.schema.json' };

export function scoreOne(flags: Omit<RunFlags, 'fail'>): Run {
  const label = labelFrom(flags);
  const paths = [flags.stereo, flags.caller, flags.agent].filter((path) => path !== undefined);
  const id = basename(paths[0] ?? '');
  const { call, result } = whileHashing(paths, () => {
    const call = callFrom(flags);
    return { call, result: resultOf({ id, title: id }, call, scoreCall(call, label, { echoGate: flags.echoGate })) };
  });
  if (flags.dumpFrames !== undefined) {
    refuseOverwritingInput(flags.dumpFrames, paths);
    dumpFrames(call, flags.dumpFrames);
  }
  return summariseRun([result], null, call.stack);
}

function scoreSuite(flags: RunFlags, live: ReplaySettings | undefined): Run | Promise<Run> {
  const { name, folders } = suiteFrom(flags);
  const settings = { stack: flags.stack, thresholds: resolveThresholds(flags.threshold), echoGate: flags.echoGate };
  if (live && flags.echoGate)
    throw new HotatoError('mode_conflict', '--echo-gate is for stored recordings. Leave it out with --agent-url.');
  return live ? replaySuite({ name, folders }, live, settings) : runSuite({ name, folders }, settings);
}

function dumpFrames(call: Call, path: string): void {
  const recording = recordingOf(call);
  if (recording.durationSec > MAX_DUMP_HOURS * 3600) {
    throw new HotatoError(
      'input_too_large',
      `--dump-frames takes up to ${MAX_DUMP_HOURS} hours of audio. Cut out the part you need.`,
    );
  }
  writeFile(path, renderFrameDump(framesOf(recording)));
}
