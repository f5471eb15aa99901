import { loadCall } from '@hotato/api';
import { parseAssertionFile, runAssertions } from '@hotato/conversation';
import { createCall, encodeWav } from '@hotato/core';
import { VOICE_RATE, voice } from '@hotato/corpus';

const LETTERS_PER_SEC = 14;
const CLIPS = { agent: 'agent-order', caller: 'long-story' };

/** A line that takes as long as its words would. */
export const line = (role, text, start) => ({
  role,
  text,
  start,
  end: start + text.replace(/\d/g, '...').replace(/[\s,?']/g, '').length / LETTERS_PER_SEC,
});

/** A voice on each party's channel for as long as each of its lines lasts. The voice says other words. */
export function speak(lines, durationSec = Math.max(...lines.map(({ end }) => end)) + 2) {
  const tracks = {
    caller: new Float32Array(durationSec * VOICE_RATE),
    agent: new Float32Array(durationSec * VOICE_RATE),
  };
  for (const { role, start, end } of lines) {
    const [track, clip] = [tracks[role], voice(CLIPS[role])];
    const from = Math.round(start * VOICE_RATE);
    for (let at = from; at < Math.min(track.length, end * VOICE_RATE); at++)
      track[at] = clip[(at - from) % clip.length];
  }
  return [tracks.caller, tracks.agent];
}

export const callWith = (tracks, transcript, rest = {}) =>
  createCall({ ...loadCall(encodeWav(tracks, VOICE_RATE), { transcript }), ...rest });

/** What a recogniser would give for these lines. */
export const asRecognised = (lines) => lines.map((each) => ({ ...each, speaker: each.role, isRecognised: true }));

export function check(call, kind, fields) {
  const value = { version: 1, assertions: [{ id: 'a', kind, ...fields }] };
  const file = parseAssertionFile({ value, placeOf: (path) => path.join('.') }, '.');
  return runAssertions(file, call, { defaultPolicy: 'report' }).results[0];
}

/** Marks words that were not heard as [-words-], those in doubt as [?words?], and recognised speech with a tilde. */
export const sketch = (transcript) =>
  transcript.map(({ text, passages, isRecognised }) => {
    const mark = ({ text, heard }) =>
      ({ yes: text.trim(), no: `[-${text.trim()}-]`, maybe: `[?${text.trim()}?]` })[heard];
    return isRecognised ? `~${text}` : (passages?.map(mark).join(' ') ?? text);
  });
