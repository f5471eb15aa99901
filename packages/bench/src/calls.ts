import { appendFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readJson } from '@hotato/base';
import { WAV_HEADER_BYTES, wavHeader } from '@hotato/core';
import { buildSuite, renderCall, type StagedCall } from '@hotato/corpus';

export const CLIP_SEC = 8;
const BYTES_PER_SEC = 64_000;

const listCutIns = (suite: string): StagedCall[] =>
  buildSuite(suite).filter(({ label }) => label.category !== 'should_respond');

/** Busy 16 kHz stereo: an interruption every 8 s, under hiss and echo. */
export function writeBusyCall(path: string, durationSec: number, suite: string = 'barge-in'): string {
  const line = { hissDb: -30, echo: { db: -20, delaySec: 0.2 } };
  const clips = listCutIns(suite).map(({ script }) => renderCall({ ...script, durationSec: CLIP_SEC, line }));
  writeFileSync(path, wavHeader({ encoding: 'pcm16', sampleRate: 16_000, channels: 2 }, durationSec * BYTES_PER_SEC));
  for (let at = 0; at < durationSec / CLIP_SEC; at++)
    appendFileSync(path, (clips[at % clips.length] as Buffer).subarray(WAV_HEADER_BYTES));
  return path;
}

/** Clips of 16 kHz stereo, no two alike, of which about half fail. */
export function* variedClips(
  count: number,
): Generator<{ readonly id: string; readonly wav: Buffer } & Pick<StagedCall, 'label'>> {
  const calls = ['barge-in', 'barge-in-defects'].flatMap(listCutIns);
  for (let at = 0; at < count; at++) {
    const { script, label } = calls[at % calls.length] as StagedCall;
    const line = { ...script.line, hissDb: -35 - (10 * at) / count };
    yield { id: `moment-${at}`, label, wav: renderCall({ ...script, durationSec: CLIP_SEC, line }) };
  }
}

export interface TimedLine {
  readonly role: 'caller' | 'agent';
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

export const listWavFiles = (folder: string): string[] =>
  readdirSync(folder).flatMap((name) => (name.endsWith('.wav') ? join(folder, name) : []));

/** Each two-channel `X.wav` of real speech has an `X.transcript.json` that says who speaks when. */
export const readSegments = (recording: string): TimedLine[] =>
  readJson(recording.replace(/wav$/, 'transcript.json')).value as TimedLine[];
