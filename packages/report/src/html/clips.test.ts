import { fileURLToPath } from 'node:url';
import { DEFAULT_THRESHOLDS, encodeWav, loadRecording } from '@hotato/core';
import { expect, test } from 'vitest';
import { BUDGETS, cutClips } from './clips.js';

test('past its count of compressed recordings, a page plays them where they lie, and still cuts a WAV', () => {
  const mp3 = loadRecording(fileURLToPath(new URL('../../../../test/audio/call.mp3', import.meta.url)));
  const wav = loadRecording(
    encodeWav(
      [0.1, 0.2].map((pitch) => Float32Array.from({ length: 8000 }, (_, at) => Math.sin(pitch * at) / 4)),
      8000,
    ),
  );
  const moments = [mp3, mp3, wav].map(({ sides }) => ({
    scene: {
      audio: { sides, thresholds: DEFAULT_THRESHOLDS },
      recordingUrl: 'call',
      timeline: { caller: [], agent: [], durationSec: 1 },
    },
    span: { start: 0, end: 1 },
    flags: [],
  }));
  const clips = cutClips(moments, { ...BUDGETS.scan, maxDecoded: 1 });
  expect(moments.map((moment) => clips.get(moment).audio)).toEqual([expect.any(Buffer), 'call', expect.any(Buffer)]);
});

test('nothing is drawn of what is muted', () => {
  const tone = Float32Array.from({ length: 32_000 }, (_, at) => Math.sin(at / 5) / 4);
  const { sides } = loadRecording(encodeWav([tone, tone.map((_, at) => Math.sin(at / 9) / 4)], 8000));
  const moment = {
    scene: {
      audio: { sides, thresholds: DEFAULT_THRESHOLDS },
      timeline: { caller: [], agent: [], durationSec: 4 },
      transcript: [{ start: 1, end: 2, holdsPersonalData: true }],
    },
    window: { start: 0, end: 4 },
  };
  const { caller, agent } = cutClips([moment], BUDGETS.usual).get(moment).peaks;
  const loudestAt = (sec) => Math.max(...[caller, agent].map((peaks) => peaks[(peaks.length * sec) / 4]));
  expect([0.5, 1, 1.5, 2, 3].map((sec) => loudestAt(sec) > 0)).toEqual([true, false, false, false, true]);
});
