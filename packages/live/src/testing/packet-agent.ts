import { createChance, noiseFrom } from '@hotato/corpus';
import { type Behaviour, referenceAgent } from '../conformance/reference-agent.js';
import { LINE_FRAMES_PER_SEC } from '../samples.js';
import type { AudioPacket, Transport } from '../transport.js';

const RATE = 8000;
const SIZE = RATE / LINE_FRAMES_PER_SEC;
const HANGOVER_FRAMES = 10;
const COMFORT_NOISE_FRAMES = 25;
const HISS = 60;

/** What a sender of packets does while it has nothing to say. */
export const MANNERS = [
  'sends silence',
  'sends hiss',
  'sends comfort noise',
  'falls quiet',
  'stops its clock',
] as const;
export type Manner = (typeof MANNERS)[number];

/** How many frames late each copy of a packet comes. With none, it is lost. */
export type Network = (packet: AudioPacket, nowSec: number) => readonly number[];

/** It also repeats one packet in twenty, and holds up one in five by as much as 60 ms. */
export function lossyNetwork(loss: number, seed: number): Network {
  const chance = createChance(seed, 0);
  const delay = (): number => (chance() < 0.2 ? Math.ceil(3 * chance()) : 0);
  return () => (chance() < loss ? [] : chance() < 0.05 ? [delay(), delay()] : [delay()]);
}

/** The reference agent, with no clear. For each of the caller's frames it gives its next packet, if it sends one. */
function packetAgent(behaviour: Behaviour, manner: Manner): (frame: Int16Array) => AudioPacket | undefined {
  const [unsent, noise] = [[] as number[], noiseFrom(1)];
  const play = (samples: Int16Array): void => void unsent.push(...samples);
  const hear = referenceAgent({ ...behaviour, isPaced: true }, RATE)({ play, clear: () => unsent.splice(0) });
  let [sequence, frames, quietFrames] = [0, 0, HANGOVER_FRAMES];
  return (frame) => {
    hear(frame);
    quietFrames = unsent.length > 0 ? 0 : quietFrames + 1;
    const timestamp = SIZE * (manner === 'stops its clock' ? sequence : frames++);
    const voice = unsent.splice(0, SIZE);
    const samples = Int16Array.from(
      { length: SIZE },
      (_, at) => (voice[at] ?? 0) + (manner === 'sends hiss' ? HISS * noise() : 0),
    );
    if (manner === 'sends comfort noise' && quietFrames > HANGOVER_FRAMES)
      return quietFrames % COMFORT_NOISE_FRAMES === 0
        ? { samples: new Int16Array(0), sequence: sequence++, timestamp }
        : undefined;
    return quietFrames === 0 || manner.startsWith('sends') ? { samples, sequence: sequence++, timestamp } : undefined;
  };
}

/** That agent on a stepped clock, behind a network. */
export const packetTransport = (behaviour: Behaviour, manner: Manner, network: Network = () => [0]): Transport => ({
  name: 'a sender of packets',
  sampleRate: RATE,
  hasClear: false,
  isStepped: true,
  connect(line) {
    const agent = packetAgent(behaviour, manner);
    const onTheWay: AudioPacket[][] = [];
    return {
      send(frame): void {
        const packet = agent(frame);
        if (packet)
          for (const frames of network(packet, line.now)) onTheWay[frames] = [...(onTheWay[frames] ?? []), packet];
        for (const due of onTheWay.shift() ?? []) line.playPacket?.(due);
      },
      close(): void {},
    };
  },
});
