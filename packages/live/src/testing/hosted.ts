import { setTimeout } from 'node:timers/promises';
import { steppedClock } from '../clock.js';
import { CallLine } from '../line.js';
import { LINE_FRAMES_PER_SEC } from '../samples.js';
import type { Connection, Transport } from '../transport.js';
import { deepgramCall } from '../transports/hosted/deepgram-call.js';
import { elevenLabsCall } from '../transports/hosted/eleven-labs-call.js';
import { openaiRealtimeCall } from '../transports/hosted/openai-realtime-call.js';
import { serveDeepgram } from './peers/deepgram.js';
import { serveElevenLabs } from './peers/elevenlabs.js';
import { serveOpenAI } from './peers/openai.js';
import { type AnswerHosted, type HostedEnd, type StandIn, VENDOR_KEY } from './peers/vendor.js';

export interface Hosted {
  serve(answer: AnswerHosted): Promise<StandIn>;
  /** The transport that calls a stand-in. */
  reach(standIn: Pick<StandIn, 'baseUrl'>, options?: object): Transport;
}

const apiKey = VENDOR_KEY;

export const HOSTED: Readonly<Record<'ElevenLabs' | 'Deepgram' | 'OpenAI', Hosted>> = {
  ElevenLabs: {
    serve: serveElevenLabs,
    reach: ({ baseUrl }, options) => elevenLabsCall({ agentId: 'private', apiKey, baseUrl, ...options }),
  },
  Deepgram: {
    serve: serveDeepgram,
    reach: ({ baseUrl }, options) => deepgramCall({ agent: 'stored', apiKey, baseUrl, ...options }),
  },
  OpenAI: {
    serve: serveOpenAI,
    reach: ({ baseUrl }, options) =>
      openaiRealtimeCall({ model: 'gpt-realtime', apiKey, baseUrl: `${baseUrl}/v1`, ...options }),
  },
};

/** A call to a stand-in on a clock that moves only when it is told to, so that a busy machine changes nothing. */
export interface HeldCall extends AsyncDisposable {
  readonly line: CallLine;
  readonly connection: Connection;
  readonly agent: HostedEnd;
  readonly standIn: StandIn;
  /** The caller's audio, as it reached the agent. */
  readonly heard: readonly Int16Array[];
  /** Sends the agent's messages, and waits until each side has taken all that the other sent. */
  exchange(...messages: object[]): Promise<void>;
  pass(seconds: number): void;
}

export async function holdCall({ serve, reach }: Hosted, options?: object): Promise<HeldCall> {
  const [heard, clock] = [[] as Int16Array[], steppedClock()];
  let answered: HostedEnd | undefined;
  const standIn = await serve((end) => {
    answered = end;
    return { hear: (samples) => void heard.push(samples) };
  });
  const transport = reach(standIn, options);
  const line = new CallLine(clock, transport, 'CA0');
  const connection = await transport.connect(line, new AbortController().signal);
  const waitUntil = async (isDone: () => boolean): Promise<void> => {
    while (!isDone() && !line.ending) await setTimeout(1);
  };
  // Each side takes its messages in order, so one more each way shows that the rest have been taken.
  async function reachAgent(): Promise<void> {
    const before = heard.length;
    connection.send(new Int16Array(transport.sampleRate / LINE_FRAMES_PER_SEC));
    await waitUntil(() => heard.length > before);
  }
  await reachAgent();
  const agent = answered as HostedEnd;
  return {
    ...{ line, connection, agent, standIn, heard },
    async exchange(...messages): Promise<void> {
      for (const message of [...messages, { type: 'marker' }]) agent.send(message);
      await waitUntil(() => line.ignored.delete('marker'));
      await reachAgent();
    },
    pass: (seconds) => void clock.reach(clock.now + seconds),
    async [Symbol.asyncDispose](): Promise<void> {
      await connection.close();
      await standIn.close();
    },
  };
}
