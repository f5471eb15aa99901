import { resample } from '@hotato/core';
import { builtInVoice } from '@hotato/speech';
import { FULL_SCALE, LINE_FRAMES_PER_SEC, toPcm } from '../samples.js';
import type { Line } from '../transport.js';

/** Words to say, seconds to be silent for, a tool that takes that long, or the end of the call. */
type Deed = string | number | { readonly tool: string; readonly seconds: number } | { readonly hangUp: true };

export interface Part {
  /** Its greeting, and then its answer to each turn of the caller's, whatever that says. */
  readonly replies: readonly (readonly Deed[])[];
  readonly isPaced?: boolean;
  readonly sampleRate?: number;
  /** Told of each tool in place of the line, as an agent's own log is. */
  onTool?(name: string): void;
}

type Speaker = Pick<Line, 'play' | 'clear'> & Partial<Pick<Line, 'hangUp' | 'reportToolCall'>>;

const SOUND = 0.02 * FULL_SCALE;
const STOP_FRAMES = 20;
const END_OF_TURN_FRAMES = 35;

/** An agent that says real words. Its only clock is the caller's frames. */
export async function talkingAgent(part: Part): Promise<(line: Speaker) => (frame: Int16Array) => void> {
  const { replies, isPaced = false, sampleRate = 16_000, onTool } = part;
  const size = sampleRate / LINE_FRAMES_PER_SEC;
  const audio = new Map<string, Int16Array>();
  for (const text of replies.flat().filter((deed) => typeof deed === 'string'))
    audio.set(text, toPcm(resample(await builtInVoice('slt').speak(text), sampleRate).samples));

  function* wait(seconds: number): Generator<void> {
    for (let frames = Math.round(seconds * LINE_FRAMES_PER_SEC); frames > 0; frames--) yield;
  }

  function* act(deeds: readonly Deed[], line: Speaker): Generator<void> {
    for (const deed of deeds) {
      if (typeof deed === 'number') yield* wait(deed);
      else if (typeof deed === 'string') {
        const samples = audio.get(deed) as Int16Array;
        if (!isPaced) line.play(samples);
        for (let at = 0; at < samples.length; at += size)
          yield isPaced ? line.play(samples.subarray(at, at + size)) : undefined;
      } else if ('tool' in deed) {
        const finish = onTool ? undefined : line.reportToolCall?.({ name: deed.tool, args: {} });
        yield* wait(deed.seconds);
        finish?.({ result: { ok: true } });
        onTool?.(deed.tool);
      } else line.hangUp?.();
    }
  }

  return (line) => {
    let acting: Generator<void> | undefined = act(replies[0] ?? [], line);
    let [turn, heardFrames, quietFrames, owesAnswer] = [0, 0, 0, false];
    return (frame) => {
      const isSpeech = frame.some((sample) => Math.abs(sample) > SOUND);
      quietFrames = isSpeech ? 0 : quietFrames + 1;
      heardFrames = quietFrames >= END_OF_TURN_FRAMES || (!heardFrames && !isSpeech) ? 0 : heardFrames + 1;
      if (isSpeech && acting && heardFrames >= STOP_FRAMES) {
        line.clear();
        acting = undefined;
      }
      if (isSpeech) owesAnswer = !acting;
      if (owesAnswer && quietFrames >= END_OF_TURN_FRAMES)
        [owesAnswer, acting] = [false, act(replies[++turn] ?? [], line)];
      if (acting?.next().done) acting = undefined;
    };
  };
}
