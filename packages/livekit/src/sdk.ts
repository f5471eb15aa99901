import { HotatoError } from '@hotato/base';
import type { voice } from '@livekit/agents';
import type { AudioFrame } from '@livekit/rtc-node';

export interface Sdk {
  readonly voice: typeof voice;
  readonly AudioFrame: typeof AudioFrame;
}

/** What a LiveKit room gives a session, and takes from it. */
export const ROOM_RATE = 24_000;

/**
 * LiveKit has an ES module build and a CommonJS one, whose classes differ. This workspace is built both ways too, and
 * `import()` becomes `require()` in one, so that it gets the build that the user's code has.
 */
export async function loadSdk(): Promise<Sdk> {
  const [agents, { AudioFrame }] = await Promise.all([import('@livekit/agents'), import('@livekit/rtc-node')]).catch(
    (error: Error) => {
      throw unavailable(`could not load LiveKit (${error.message.split('\n')[0]})`);
    },
  );
  if (!agents.voice?.AudioInput || !agents.voice.AudioOutput) throw unavailable('needs a newer @livekit/agents');
  try {
    agents.log();
  } catch {
    // A worker would have done this, and no session can be made without it. The pretty log bypasses process.stdout,
    // so nothing could keep it out of a JSON document.
    agents.initializeLogger({ pretty: process.stdout.isTTY === true, level: 'warn' });
  }
  return { voice: agents.voice, AudioFrame };
}

const unavailable = (reason: string): HotatoError =>
  new HotatoError(
    'backend_unavailable',
    `hotato/livekit ${reason}. Run: npm install @livekit/agents@latest @livekit/rtc-node`,
  );
