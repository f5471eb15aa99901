import { type ExitPolicy, exitCodeFor, HotatoError, tally, writeFile } from '@hotato/base';
import {
  type Call,
  listFrames,
  peekDurationSec,
  recordBeside,
  requireRecording,
  resolveStack,
  resolveThresholds,
  type Stack,
  type Trace,
  type Transcript,
} from '@hotato/core';
import { type Finding, requireTier } from '@hotato/findings';
import { renderFrameDump, renderRun, toEnvelope } from '@hotato/report';
import { runChecks, type Source, type Suite, titleSuite, withAgent } from '@hotato/run';
import type { CommandDefinition } from '../command.js';
import {
  type AudioFlags,
  addAudioFlags,
  addLabelFlags,
  callFrom,
  type LabelFlags,
  labelFrom,
  refuseIdleFlags,
} from '../flags/call.js';
import { addTraceFlags, readGivenEvidence, type TraceFlags } from '../flags/evidence.js';
import { addLiveFlags, type LiveFlags, liveRequestFrom } from '../flags/live.js';
import { openWithEvidence, refuseMonoFlags, refuseOnsetInMix, requireSpeakers } from '../flags/mono.js';
import { type CheckedOutcome, type CheckingCommand, withResultFlags } from '../flags/result.js';
import { addMonoFlags, type MonoFlags } from '../flags/speakers.js';
import { addSuiteFlags, asksForSuite, type SuiteFlags, suiteFrom } from '../flags/suite.js';
import { addTranscribeFlags, type TranscribeFlags, transcriberFrom } from '../flags/transcribe.js';
import { refuseOverwritingInput } from '../output/overwriting.js';
import { withTranscription } from '../output/transcription.js';
import { requireInput, toCallFile } from './triage/shared.js';

export interface RunFlags
  extends AudioFlags,
    LabelFlags,
    LiveFlags,
    MonoFlags,
    SuiteFlags,
    TraceFlags,
    TranscribeFlags {
  readonly dumpFrames?: string;
  readonly echoGate?: boolean;
  readonly fail: boolean;
}

const MAX_DUMP_HOURS = 4;

export const scoring: CheckingCommand<RunFlags> = {
  name: 'run',
  summary: 'give a pass or a fail to one recording, or to a suite of them',
  details:
    'It measures whether the agent stopped when the caller cut in, talked on through a backchannel, or answered in time. With a live flag it plays a suite to your agent.',
  examples: [
    'run --stereo call.wav --onset 12.4 --max-time-to-yield 0.6 --stack vapi',
    'run --caller in.wav --agent out.wav --expect hold',
    'run --scenarios fixtures/scenarios --audio fixtures/audio',
    'run --suite barge-in --agent-url ws://127.0.0.1:3000/media',
  ],
  configure(command) {
    addSuiteFlags(addLabelFlags(addAudioFlags(command), { required: false }))
      .option('--dump-frames <file>', 'write the level, noise floor, threshold and state of each 10 ms frame, as JSON')
      .option('--echo-gate', "give no verdict on a yield if the caller's channel carries the agent's echo")
      .option('--no-fail', 'exit 0 even if a check fails; a call that cannot be scored still exits 2');
    addLiveFlags(addTranscribeFlags(addMonoFlags(addTraceFlags(command))));
  },
  async run(flags) {
    if (flags.mono !== undefined) return runMono(flags.mono, flags);
    refuseMonoFlags(flags, 'a mono mix. Name one with --mono');
    const request = liveRequestFrom(flags);
    const { transcript, trace } = readGivenEvidence(flags);
    if (request && flags.echoGate)
      throw new HotatoError(
        'mode_conflict',
        `--echo-gate is for stored recordings. Leave it out with ${request.spelt.agent}.`,
      );
    const { stack, echoGate } = flags;
    const suite = asksForSuite(flags) || request ? suiteFrom(flags) : undefined;
    const transcriber = transcriberFrom(flags);
    if (transcriber && suite)
      throw new HotatoError(
        'mode_conflict',
        '--transcribe is for one recording. Leave it out, or name one with --stereo.',
      );
    const source: Source = suite
      ? { kind: 'fixtures', ...suite, stack, echoGate, thresholds: resolveThresholds(flags.threshold) }
      : callSourceFrom(flags, trace);
    const { findings } = await withAgent(request, (live) => runChecks([source], { live }));
    const heard = await transcriber?.addWords({ ...callFrom(flags), ...(transcript && { transcript }) });
    const outcome = toRunOutcome(requireTier(findings, flags.minEvidence), {
      suite,
      stack: suite ? stack : stackFrom(flags),
      transcript: heard?.transcript ?? transcript,
      policy: flags.fail ? 'usual' : 'no-fail',
    });
    return withTranscription(outcome, transcriber, heard);
  },
};

export const run: CommandDefinition<RunFlags> = { ...withResultFlags(scoring), schema: 'envelope.schema.json' };

/** It never has a verdict. With no label it times the responses, which is all that a mix can show. */
async function runMono(path: string, flags: RunFlags): Promise<CheckedOutcome> {
  if (flags.onset !== undefined && flags.expect !== 'respond') throw refuseOnsetInMix();
  if (asksForSuite(flags) || liveRequestFrom(flags))
    throw new HotatoError('mode_conflict', 'Give either --mono, or a suite or a live agent, not both.');
  refuseIdleFlags(flags, ['dumpFrames', 'echoGate', 'onset'], 'two channels. Name such a recording with --stereo');
  const label = labelFrom({
    ...flags,
    expect: flags.expect ?? (flags.maxTimeToYield === undefined ? 'respond' : 'yield'),
  });
  const transcriber = transcriberFrom(flags);
  const call = requireSpeakers(openWithEvidence(toCallFile(requireInput('run', flags), flags), flags));
  const { findings } = await runChecks([{ kind: 'call', paths: [path], label, open: () => call }]);
  const heard = await transcriber?.addWords(call);
  const { stack, transcript } = heard ?? call;
  const outcome = toRunOutcome(findings, { stack, transcript, policy: flags.fail ? 'usual' : 'no-fail' });
  return withTranscription(outcome, transcriber, heard);
}

export function callSourceFrom(flags: Omit<RunFlags, 'fail'>, trace?: Trace): Source {
  if (flags.expect !== 'respond') refuseIdleFlags(flags, ['trace'], 'a slow answer. Add --expect respond');
  const paths = [flags.stereo, flags.caller, flags.agent].filter((path) => path !== undefined);
  const open = (): Call => {
    if (flags.dumpFrames !== undefined) for (const path of paths) refuseLongDump(peekDurationSec(path));
    const call = { ...callFrom(flags), ...(trace && { trace }) };
    if (flags.dumpFrames === undefined) return call;
    refuseOverwritingInput(flags.dumpFrames, [...paths, flags.trace]);
    dumpFrames(call, flags.dumpFrames);
    return call;
  };
  return { kind: 'call', paths, open, label: labelFrom(flags), echoGate: flags.echoGate };
}

/** A recording that was pulled says which platform it came from. */
export const stackFrom = ({ stack, stereo }: AudioFlags): Stack =>
  resolveStack(stack, stereo ? recordBeside(stereo) : undefined);

interface RunSetting {
  /** Undefined for a single call. */
  readonly suite?: Suite;
  readonly stack: Stack;
  readonly transcript?: Transcript;
  readonly policy?: ExitPolicy;
}

export function toRunOutcome(
  findings: readonly Finding[],
  { suite, stack, transcript, policy }: RunSetting,
): CheckedOutcome {
  const exitCode = exitCodeFor(tally(findings), policy);
  return {
    exitCode,
    findings,
    name: suite?.name ?? 'hotato run',
    page: { kind: suite ? 'Suite' : 'Call', subject: suite?.name ?? findings[0]?.subject.id ?? '', stack, transcript },
    text: () => renderRun(findings, suite && titleSuite(suite)),
    json: () => toEnvelope(findings, { suite, stack, exitCode }),
  };
}

function dumpFrames(call: Call, path: string): void {
  const recording = requireRecording(call);
  refuseLongDump(recording.durationSec);
  writeFile(path, renderFrameDump(listFrames(recording)));
}

function refuseLongDump(durationSec: number): void {
  if (durationSec > MAX_DUMP_HOURS * 3600) {
    throw new HotatoError(
      'input_too_large',
      `--dump-frames takes up to ${MAX_DUMP_HOURS} hours of audio. Cut out the part you need.`,
    );
  }
}
