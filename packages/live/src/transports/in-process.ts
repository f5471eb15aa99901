import { checkOptions, checkValue, FUNCTION } from '@hotato/base';
import { SAMPLE_RATE } from '../samples.js';
import type { Connection, Line, Transport } from '../transport.js';

/** Takes each 20 ms of the caller's audio. Audio that it returns is played, as with `line.play`. */
// biome-ignore lint/suspicious/noConfusingVoidType: a listener that plays through the line returns nothing.
export type Listener = (frame: Int16Array) => Int16Array | void | Promise<Int16Array | void>;

/** Called at the start of each call, with the line to speak on. Its only clock is `line.now`. */
export type InProcessAgent = (
  line: Line,
) => Listener | { readonly hear: Listener; press?(key: string): void; close?(): void | Promise<void> };

/**
 * Calls an agent in this process on a stepped clock: the call is the same every time, and takes milliseconds.
 * @example
 * // An agent that plays back whatever it hears.
 * const parrot = inProcess((line) => (frame) => line.play(frame));
 */
export function inProcess(agent: InProcessAgent, options: { readonly sampleRate?: number } = {}): Transport {
  checkValue('The agent of inProcess()', agent, FUNCTION);
  checkOptions('inProcess()', options, { sampleRate: SAMPLE_RATE });

  function connect(line: Line): Connection {
    const started = agent(line);
    const session = typeof started === 'function' ? { hear: started } : started;
    checkValue('What the agent of inProcess() returns', session?.hear, {
      ...FUNCTION,
      wanted: "a function that takes each frame of the caller's audio",
    });
    return {
      async send(frame: Int16Array): Promise<void> {
        const reply = await session.hear(frame);
        if (ArrayBuffer.isView(reply)) line.play(reply);
      },
      press: session.press?.bind(session),
      close: () => session.close?.(),
    };
  }
  return { name: 'this process', sampleRate: options.sampleRate ?? 16_000, hasClear: true, isStepped: true, connect };
}
