import { setImmediate, setTimeout } from 'node:timers/promises';
import { checkValue, FUNCTION, HotatoError } from '@hotato/base';
import type { Connection, Line, Transport } from '@hotato/live';
import type { voice } from '@livekit/agents';
import { callerInput } from './input.js';
import { lineOutput } from './output.js';
import { reportSession } from './report.js';
import { loadSdk, ROOM_RATE, type Sdk } from './sdk.js';

/** What one call needs. The types are loose so that they fit both of LiveKit's builds. */
export interface LivekitParts {
  /** A new `voice.AgentSession` that has not been started. */
  readonly session: { start(options: never): Promise<unknown> };
  /** The `voice.Agent` to start it with. */
  readonly agent: object;
  /** What a worker's entry does after `session.start()`, such as greeting the caller. */
  readonly onStart?: () => unknown;
}

const CLOSE_WAIT_SEC = 10;

/**
 * Calls a LiveKit `AgentSession` in this process, in real time, with no server. `create` is called for each call.
 * @example
 * import { createAgent, createSession } from './my-agent.mjs';
 *
 * const agent = livekitSession(() => ({ session: createSession(), agent: createAgent() }));
 */
export function livekitSession(create: () => LivekitParts | Promise<LivekitParts>): Transport {
  checkValue('The argument of livekitSession()', create, {
    ...FUNCTION,
    wanted: 'a function that returns a new { session, agent }',
  });

  async function connect(line: Line): Promise<Connection> {
    const sdk = await loadSdk();
    const parts = await create();
    const { session, agent } = claim(parts, sdk);
    const [input, output] = [callerInput(sdk), lineOutput(sdk, line)];
    session.input.audio = input;
    session.output.audio = output;
    const catchUp = reportSession(sdk, session, line);
    // With no listener an error would end the process. The session closes itself on one that it cannot get over.
    session.on(sdk.voice.AgentSessionEventTypes.Error, () => {});
    session.once(sdk.voice.AgentSessionEventTypes.Close, ({ error }) => {
      if (error) line.fail(`The LiveKit session closed on an error (${error.type}). Check its log.`);
      else line.hangUp();
    });
    async function close(): Promise<void> {
      output.disconnect();
      catchUp();
      await closeInTime(session).finally(() => input.close());
      catchUp();
    }

    try {
      await session.start({ agent });
      // Not awaited: a greeting settles only once it has been played, and the call has yet to begin.
      Promise.resolve(parts.onStart?.()).catch((error: unknown) => line.fail(`onStart() failed: ${error}`));
    } catch (error) {
      await close();
      throw error;
    }
    function send(frame: Int16Array): void {
      catchUp();
      input.push(frame);
    }
    return { send, close };
  }
  return { name: 'the LiveKit session', sampleRate: ROOM_RATE, hasClear: true, reportsEveryToolCall: true, connect };
}

const used = new WeakSet<object>();

function claim(parts: LivekitParts | undefined, sdk: Sdk): { session: voice.AgentSession; agent: voice.Agent } {
  const { session, agent } = parts ?? {};
  if (!(session instanceof sdk.voice.AgentSession && agent instanceof sdk.voice.Agent))
    throw new HotatoError(
      'usage_error',
      'The function given to livekitSession() must return { session, agent }: a voice.AgentSession and a voice.Agent. If it does, they come from another copy of @livekit/agents: install one version, and load it and hotato/livekit the same way, both with import or both with require.',
    );
  if (used.has(session) || used.has(agent))
    throw new HotatoError(
      'usage_error',
      'livekitSession() was given a session or agent that has had a call already. Make new ones inside its function.',
    );
  used.add(session).add(agent);
  return { session, agent };
}

/** A session waits for its tools and hooks before it closes, however long they take. */
async function closeInTime(session: voice.AgentSession): Promise<void> {
  const waiting = new AbortController();
  const tooLate = setTimeout(1000 * CLOSE_WAIT_SEC, undefined, { signal: waiting.signal }).then(() => {
    throw new HotatoError(
      'call_failed',
      `The LiveKit session had not closed ${CLOSE_WAIT_SEC} s after the call. Look for a tool or hook that never returns.`,
    );
  });
  await Promise.race([silenceAndClose(session), tooLate]).finally(() => waiting.abort());
}

/** A session that is closed in mid-speech leaves its timer for an absent user running. */
async function silenceAndClose(session: voice.AgentSession): Promise<void> {
  try {
    await session.interrupt({ force: true }).await;
    await setImmediate();
  } catch {
    // It is not running.
  }
  await session.close();
}
