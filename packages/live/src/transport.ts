/** The caller's end of the line, which a transport drives. Audio is 16-bit mono at the transport's rate. */
export interface Line {
  /** Seconds into the recording, on the call's own clock. */
  readonly now: number;
  /** Seconds of the agent's audio that are waiting to be played. */
  readonly buffered: number;
  /** Queues the agent's audio behind what is already waiting. */
  play(samples: Int16Array): void;
  /** Drops the audio that is waiting. */
  clear(): void;
  /** Holds playback, keeping what is waiting, until `resume` or `clear`. */
  pause(): void;
  resume(): void;
  /** Calls back once all the audio queued so far has been played or cleared. */
  mark(name: string, onReached: () => void): void;
  /** Counts a message that the transport does not know, by its type. Messages name it if the call goes wrong. */
  ignore?(type: unknown): void;
  /** The agent ended the call in an orderly way. */
  hangUp(): void;
  /** Ends the call with no result. `reason` should say what to do next. */
  fail(reason: string): void;
}

/** The open call that a transport gives back. */
export interface Connection {
  /** Takes the last 20 ms of the caller's audio. */
  send(frame: Int16Array): void | Promise<void>;
  /** Without it, keys are sent as tones in the audio. */
  press?(key: string): void;
  /** Called once, however the call ends. It must leave no socket or timer open. */
  close(): void | Promise<void>;
}

/** A way to reach an agent. One transport can carry any number of calls. */
export interface Transport {
  /** What messages call it. It must hold no secret. */
  readonly name: string;
  /** In hertz; a multiple of 50. */
  readonly sampleRate: number;
  /** Whether the agent has a way to drop audio that it has already sent. */
  readonly hasClear: boolean;
  /** Whether time passes only as frames are sent, so that the call need not run in real time. */
  readonly isStepped?: boolean;
  /** How its calls differ from real ones. A score lists them among its warnings. */
  readonly warnings?: readonly string[];
  /** `signal` aborts when the call's time is up. */
  connect(line: Line, signal: AbortSignal): Connection | Promise<Connection>;
}
