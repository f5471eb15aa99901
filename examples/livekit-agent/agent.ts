import { inference, llm, voice } from '@livekit/agents';
import { z } from 'zod';
import { ANSWER, HOURS, StandInSTT, StandInTTS, standInLLM } from './stand-ins.js';

/** Times are in milliseconds. */
export interface Settings {
  /** With LiveKit's default of 500, the agent stops for "mhm". */
  readonly minDuration?: number;
  readonly aecWarmupDuration?: number;
  /** Does the work of the agent's one tool. */
  readonly lookUpHours?: () => Promise<unknown>;
}

class Receptionist extends voice.Agent {
  override async onEnter(): Promise<void> {
    this.session.say(ANSWER);
  }
}

/** A worker's entry would call this too, and then `session.start({ agent, room })`. */
export function createAgent({
  minDuration = 700,
  aecWarmupDuration = 3000,
  lookUpHours = async () => HOURS,
}: Settings = {}) {
  const session = new voice.AgentSession({
    vad: new inference.VAD({ model: 'silero' }),
    stt: new StandInSTT(),
    llm: standInLLM(),
    tts: new StandInTTS(),
    aecWarmupDuration,
    turnHandling: { turnDetection: 'vad', interruption: { mode: 'vad', minDuration } },
  });
  const tools = {
    look_up_hours: llm.tool({
      description: 'Gives the opening hours of a shop.',
      parameters: z.object({ shop: z.string() }),
      execute: lookUpHours,
    }),
  };
  return { session, agent: new Receptionist({ instructions: 'Tell callers when the shop is open.', tools }) };
}
