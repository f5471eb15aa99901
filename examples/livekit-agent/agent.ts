import { inference, voice } from '@livekit/agents';
import { ANSWER, StandInSTT, StandInTTS, standInLLM } from './stand-ins.js';

/** In milliseconds. */
export interface Settings {
  /** With LiveKit's default of 500, the agent stops for "mhm". */
  readonly minDuration?: number;
  readonly aecWarmupDuration?: number;
}

class Receptionist extends voice.Agent {
  override async onEnter(): Promise<void> {
    this.session.say(ANSWER);
  }
}

/** A worker's entry would call this too, and then `session.start({ agent, room })`. */
export function createAgent({ minDuration = 700, aecWarmupDuration = 3000 }: Settings = {}) {
  const session = new voice.AgentSession({
    vad: new inference.VAD({ model: 'silero' }),
    stt: new StandInSTT(),
    llm: standInLLM(),
    tts: new StandInTTS(),
    aecWarmupDuration,
    turnHandling: { turnDetection: 'vad', interruption: { mode: 'vad', minDuration } },
  });
  return { session, agent: new Receptionist({ instructions: 'Tell callers when the shop is open.' }) };
}
