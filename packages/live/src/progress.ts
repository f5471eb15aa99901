import type { Span, TraceSpan } from '@hotato/core';
import type { Caller } from './caller.js';
import type { CallLine } from './line.js';
import type { Move } from './moves.js';

/** How a call stands when its script is asked what comes next. It is plain data, so that it can come from another thread. */
export interface CallProgress {
  readonly nowSec: number;
  /** The agent's speech so far. */
  readonly turns: readonly Span[];
  /** Whether the agent is still in the last of those. */
  readonly isSpeaking: boolean;
  /** The caller's last turn that calls for an answer. */
  readonly asked?: Span;
  /** The agent's audio from `from`, in samples: what was played since the last report, then some of what is waiting. */
  readonly audio: { readonly from: number; readonly samples: Int16Array };
  readonly reportedSpans: readonly TraceSpan[];
}

/** Gives the next moves, and never rejects. Unless they end by consulting it again, the script is over. */
export type Consult = (progress: CallProgress) => Promise<readonly Move[]>;

/** An agent that sends ahead of time lets the caller find a word before it is played, and so cut in right after it. */
const LOOK_AHEAD_SEC = 10;

export function followCall(caller: Caller, line: CallLine): () => CallProgress {
  let from = 0;
  return () => {
    const samples = line.playback.preview(from, LOOK_AHEAD_SEC);
    const audio = { from, samples };
    from = line.playback.position;
    const { now, ear, asked } = caller;
    const turns = ear.turns.map((turn) => ({ ...turn }));
    return { nowSec: now, turns, isSpeaking: ear.turn !== undefined, asked, audio, reportedSpans: line.reportedSpans };
  };
}
