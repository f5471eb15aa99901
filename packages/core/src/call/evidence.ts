import type { Role } from '../speech/speech.js';

/** One word, and when it was spoken, in seconds. */
export interface Word {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** From 0 to 1, where the recogniser gives it. */
  readonly confidence?: number;
}

/** Some words of a line that the agent's stack reported, and whether the caller heard them. */
export interface Passage {
  readonly text: string;
  readonly heard: 'yes' | 'no' | 'maybe';
  /**
   * Why it was not heard, or may not have been: the agent is `silent` or `faint` there, its audio was `cut` short, the
   * line lies `outside` the recording, the speech is too `short` for all the words, or the audio seems to say `other` words.
   */
  readonly cause?: 'silent' | 'faint' | 'cut' | 'outside' | 'short' | 'other';
  /** What was recognised in its place. */
  readonly soundsLike?: string;
  readonly words?: readonly Word[];
}

/** One entry of a transcript, as the recogniser or the platform cut it. */
export interface Segment {
  /** The speaker's name in the source. */
  readonly speaker: string;
  /** `other` is a third party. Null is a speaker who could be anyone, until a `roles` map says who. */
  readonly role: Role | 'other' | null;
  readonly text: string;
  /** Seconds from the start of the call. */
  readonly start?: number;
  readonly end?: number;
  /** What was said before it may be missing, as when a platform trims its history. */
  readonly followsGap?: boolean;
  /** Set where hotato recognised the text from the audio, so that it may be misheard. */
  readonly isRecognised?: boolean;
  /** Its words on the call's clock, where their times are known. */
  readonly words?: readonly Word[];
  /** The whole line as it was reported, once it has been compared with the audio. `text` then lacks what was not heard. */
  readonly passages?: readonly Passage[];
  /** Its position in the reported transcript, where recognised speech has been put between that one's lines. */
  readonly reportedTurn?: number;
}

/** What was said, in the order in which it was said. */
export type Transcript = readonly Segment[];

/** Something that the agent's software did. */
export interface TraceSpan {
  /** `s_` and its position in the source. */
  readonly id: string;
  readonly type: string;
  readonly name?: string;
  /** Seconds from the start of the call. A point in time has no end. */
  readonly start?: number;
  readonly end?: number;
  readonly latencyMs?: number;
  /** The rest, such as `arguments`, `result` and `error`, with what the source kept under `attributes`. */
  readonly payload: Readonly<Record<string, unknown>>;
}

/** What the agent's software did during a call. */
export interface Trace {
  /** In the order of the source, which need not be that of time. */
  readonly spans: readonly TraceSpan[];
  /** A chat log records tool calls and nothing else, so it cannot show that there was no hand-off. */
  readonly hasOnlyTools?: boolean;
  /** The types of span that a test caller sees for itself. With no `coverage`, the trace records no others. */
  readonly onlyTypes?: readonly string[];
  /** `whole` holds every tool call, so even with no spans it shows that none was made. `partial` may lack some. */
  readonly coverage?: 'whole' | 'partial';
  /** Why it may lack tool calls, and what to do about that, in whole sentences. */
  readonly gap?: string;
  /** Set where its times may not count from the start of the recording. */
  readonly hasOwnClock?: boolean;
  readonly metadata: Readonly<Record<string, unknown>>;
}

/** One record of a resource, or the values to look one up by. */
export type Row = Readonly<Record<string, unknown>>;
/** One row, or a list of them. */
export type Rows = Row | readonly Row[];

/** A resource's rows after the call, or both before and after it. */
export type Snapshots = Rows | { readonly before?: Rows | null; readonly after?: Rows | null };

/** Looks rows up in your own system. Return null when there are none. */
export type StateQuery = (
  resource: string,
  filters: Row,
) => Snapshots | null | undefined | Promise<Snapshots | null | undefined>;

/** What the systems behind the agent hold, by resource. */
export type State = Readonly<Record<string, Snapshots>> | StateQuery;
