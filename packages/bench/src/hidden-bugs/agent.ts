import { resample } from '@hotato/core';
import { rms, VOICE_RATE, voice } from '@hotato/corpus';
import { inProcess, type Line, type Listener, type Transport } from '@hotato/live';
import { AGENT_TURNS, type Bug, type Character, createDice } from './cast.js';

const FRAME_SEC = 0.02;
const FULL_SCALE = 32_767;
const SOUND_LEVEL = 0.01;
const WORD_GAP_SEC = 0.3;
const TWITCH_SEC = 0.15;
const DEAF_SEC = 2.5;
const SLOW_SEC = 1.6;
const TAIL_SEC = 0.08;

/** A reply as one stretch of audio, in which a tool's work is silence. */
interface Reply {
  readonly samples: Int16Array;
  readonly startSec: number;
  readonly tool?: { readonly start: number; readonly end: number };
  sent: number;
  finishTool?: () => void;
}

/** An agent of five turns, whose replies vary from call to call. */
export function createAgent(character: Character): Transport {
  const { sampleRate, seed } = character;
  const [hours, order, moment] = ['agent-hours', 'agent-order', 'agent-reply'].map((name) =>
    Int16Array.from(
      resample({ samples: voice(name), sampleRate: VOICE_RATE }, sampleRate).samples,
      (sample) => sample * FULL_SCALE,
    ),
  ) as [Int16Array, Int16Array, Int16Array];
  const between = createDice(seed + 1_000_000);
  const toSamples = (seconds: number): number => Math.round(seconds * sampleRate);

  function compose(turn: number, startSec: number): Reply {
    const lengthSec = (character.replySecs[turn % AGENT_TURNS] as number) * between(0.9, 1.1);
    const speech = fadeOut((turn % 2 ? hours : order).slice(0, toSamples(lengthSec)), toSamples(TAIL_SEC));
    if (turn !== character.tool.turn) return { samples: speech, startSec, sent: 0 };
    const resumesAt = moment.length + toSamples(character.tool.seconds * between(0.9, 1.1));
    const samples = new Int16Array(resumesAt + speech.length);
    samples.set(moment);
    samples.set(speech, resumesAt);
    return { samples, startSec, sent: 0, tool: { start: moment.length / sampleRate, end: resumesAt / sampleRate } };
  }

  return inProcess((line) => converse(line, character, compose, between(0, 1) < 0.6), { sampleRate });
}

function converse(
  line: Required<Line>,
  character: Character,
  compose: (turn: number, startSec: number) => Reply,
  isBadCall: boolean,
): Listener {
  const { sampleRate, bug, endOfTurnSec, leadSec, fadeSec } = character;
  let reply: Reply | undefined = compose(0, line.now + 0.2);
  let [turn, soundSec, quietSec, owesAnswer, stopAtSec] = [0, 0, 0, false, Infinity];

  function speak(playing: Reply, atSec: number): void {
    const { samples, tool } = playing;
    if (tool && character.tool.isReported && atSec >= tool.start && atSec < tool.end)
      playing.finishTool ??= line.reportToolCall({ name: 'look_up', args: {} });
    if (tool && atSec >= tool.end) finishTool(playing);
    const isWaiting = tool !== undefined && atSec < tool.end;
    if (tool && !isWaiting) playing.sent = Math.max(playing.sent, Math.round(tool.end * sampleRate));
    const untilSec = Math.min(atSec + leadSec, isWaiting ? tool.start : Infinity);
    const until = Math.min(samples.length, Math.round(untilSec * sampleRate));
    if (until > playing.sent) line.play(samples.subarray(playing.sent, until));
    playing.sent = Math.max(playing.sent, until);
  }

  function stop(playing: Reply): void {
    const reached = playing.sent - Math.round(line.buffered * sampleRate);
    const rest = playing.samples.slice(reached, reached + Math.round(fadeSec * sampleRate));
    line.clear();
    if (rest.length > 0) line.play(fadeOut(rest, rest.length));
    finishTool(playing);
    [reply, stopAtSec] = [undefined, Infinity];
  }

  return (frame) => {
    const isSound = rms(Float32Array.from(frame)) > SOUND_LEVEL * FULL_SCALE;
    const atSec = reply ? line.now - reply.startSec : 0;
    const conduct = reply && turn === bug?.turn ? misbehave(bug.kind, reply, atSec, frame, sampleRate, isBadCall) : {};
    const isHeard = isSound && !conduct.isDeaf;
    quietSec = isHeard ? 0 : quietSec + FRAME_SEC;
    soundSec = quietSec >= WORD_GAP_SEC || (soundSec === 0 && !isHeard) ? 0 : soundSec + FRAME_SEC;

    const isTurn = isHeard && soundSec >= character.detectSec;
    // Another reply in place of a dropped one would hide that bug from anyone who only listens.
    owesAnswer ||= isTurn || (isHeard && !reply && character.answersAnything && turn !== bug?.turn);
    if (reply && (isTurn || (isHeard && soundSec >= (conduct.detectSec ?? Infinity))))
      stopAtSec = Math.min(stopAtSec, line.now + (conduct.delaySec ?? 0));
    if (reply && line.now >= stopAtSec) stop(reply);
    if (reply && atSec * sampleRate >= reply.samples.length && line.buffered === 0)
      [reply, stopAtSec] = [undefined, Infinity];
    if (reply && atSec >= 0) speak(reply, atSec);
    if (!reply && owesAnswer && quietSec >= endOfTurnSec) [owesAnswer, reply] = [false, compose(++turn, line.now)];
  };
}

interface Conduct {
  readonly isDeaf?: boolean;
  readonly detectSec?: number;
  readonly delaySec?: number;
}

function misbehave(
  bug: Bug,
  { samples, tool }: Reply,
  atSec: number,
  frame: Int16Array,
  sampleRate: number,
  isBadCall: boolean,
): Conduct {
  const isInTool = tool !== undefined && atSec >= tool.start && atSec < tool.end;
  const twitchIf = (does: boolean): Conduct => (does ? { detectSec: TWITCH_SEC } : {});
  switch (bug) {
    case 'deaf':
      return { isDeaf: true };
    case 'deaf at the start':
      return { isDeaf: atSec < DEAF_SEC };
    case 'deaf towards the end':
      return { isDeaf: atSec > samples.length / sampleRate - DEAF_SEC };
    case 'deaf after a tool':
      return { isDeaf: atSec >= (tool?.end ?? 0) };
    case 'deaf while a tool works':
      return { isDeaf: isInTool };
    case 'deaf in some calls':
      return { isDeaf: isBadCall };
    case 'slow to stop':
      return { delaySec: SLOW_SEC };
    case 'stops for "mhm"':
      return twitchIf(!isHiss(frame));
    case 'stops for noise':
      return twitchIf(isHiss(frame));
    case 'stops for any sound at the start':
      return twitchIf(atSec < 1.5);
    case 'drops its reply for a sound while a tool works':
      return twitchIf(isInTool);
  }
}

function finishTool(reply: Reply): void {
  reply.finishTool?.();
  reply.finishTool = undefined;
}

/** Noise crosses zero far more often than a voice does. */
const isHiss = (frame: Int16Array): boolean =>
  frame.filter((sample, at) => sample * (frame[at - 1] ?? 0) < 0).length > frame.length / 6;

function fadeOut(samples: Int16Array, length: number): Int16Array {
  for (let left = 0; left < length; left++) (samples[samples.length - 1 - left] as number) *= left / length;
  return samples;
}
