import type { MaskedSegment } from '@hotato/conversation';
import type { AudioSource, Breakdown, Span, Timeline } from '@hotato/core';
import type { Focus } from '@hotato/findings';
import type { Chart } from './charts/chart.js';
import type { AudioBudget } from './clips.js';
import type { CellMap } from './map.js';

export type Tone = 'good' | 'bad' | 'doubt' | 'plain';

export interface Badge {
  readonly text: string;
  readonly tone: Tone;
}

/** Everything that a report says. All its text is plain, and may be anyone's. */
export interface Page {
  /** Such as "Autopsy". */
  readonly kind: string;
  /** The call, folder, suite or test. */
  readonly subject: string;
  /** The page that links to this one. */
  readonly parent?: Link;
  readonly verdict: Badge;
  readonly notes: readonly string[];
  readonly figures: readonly Figure[];
  /** The whole call, where every card is a moment of it. */
  readonly overview?: Scene;
  readonly map?: CellMap;
  readonly charts?: readonly Chart[];
  /** These come before the cards, and `tables` after. */
  readonly summaries: readonly Table[];
  readonly nextStep?: NextStep;
  readonly cardsTitle: string;
  /** Worst first. */
  readonly cards: readonly Card[];
  readonly tables: readonly Table[];
  readonly transcript?: readonly TranscriptLine[];
  /** How much audio it holds, if not the usual. */
  readonly audio?: AudioBudget;
}

/** What the page cannot do, and the command that can. */
export interface NextStep {
  readonly title: string;
  readonly text: string;
  readonly snippet: Snippet;
}

export interface Figure {
  readonly name: string;
  readonly value: string;
  readonly note?: string;
  readonly tone?: Tone;
  /** Where the value leads. */
  readonly href?: string;
}

export interface Table {
  readonly title: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly TableCell[])[];
  readonly note?: string;
  readonly isFolded?: boolean;
}

/** A `share`, from 0 to 1, is drawn as a bar. */
export type TableCell = string | Badge | Link | { readonly text: string; readonly share: number };

export interface Link {
  readonly text: string;
  /** A URL that the project made, with a user's part of it encoded. */
  readonly href: string;
}

/** One incident or check. */
export interface Card {
  readonly badge: Badge;
  readonly title: string;
  readonly subtitle?: string;
  /** How it stands against the base. */
  readonly change?: Badge;
  readonly sentences: readonly string[];
  /** Notes that follow the sentences. */
  readonly remarks?: readonly string[];
  readonly link?: Link;
  /** A note that comes last. */
  readonly footnote?: string;
  /** Whether it is unfolded even as a pass among others. */
  readonly isOpen?: boolean;
  readonly meters: readonly Gauge[];
  readonly moments?: readonly DrawnMoment[];
  /** A text timeline, for where there is no moment to draw. */
  readonly sketch?: string;
  readonly table?: Table;
  readonly transcript?: readonly TranscriptLine[];
  readonly advice?: string;
  readonly snippets?: readonly Snippet[];
}

/** A measured time against its bound. */
export interface Gauge {
  readonly name: string;
  /** Null if it never happened. */
  readonly valueSec: number | null;
  readonly boundSec: number | null;
  readonly value: string;
  readonly bound: string;
  readonly isOutOfBound: boolean;
  readonly change?: string;
}

export interface Snippet {
  readonly title: string;
  readonly language: 'ts' | 'sh';
  readonly code: string;
}

/** The call in which a moment happens. */
export interface Scene {
  /** Only a page that cuts its own clips needs it. */
  readonly audio?: AudioSource;
  /** Where the recording lies, from the page. A moment that gets no clip is played from there. */
  readonly recordingUrl?: string;
  readonly timeline: Timeline;
  /** Both parties in one signal, whose speech is on the agent's side. */
  readonly isMix?: boolean;
  readonly transcript?: readonly TranscriptLine[];
}

export interface TranscriptLine extends MaskedSegment {
  /** The assertions that failed here. */
  readonly faults?: readonly string[];
}

/** A stretch of a call to draw and play. */
export interface DrawnMoment {
  readonly scene: Scene;
  readonly span: Focus;
  /** What is drawn and played, such as the whole call. By default it is the span, with a little on each side. */
  readonly window?: Span;
  /** The part in which the agent was at fault. */
  readonly fault?: Span;
  readonly flags: readonly Flag[];
  /** Worst first. */
  readonly marks?: readonly Mark[];
  readonly breakdown?: Breakdown | null;
  readonly caption?: string;
}

export interface Flag {
  readonly at: number;
  readonly text: string;
  readonly isBound?: boolean;
}

/** A link from a time in a long stretch of a call. */
export interface Mark extends Pick<Link, 'href'> {
  readonly at: number;
  readonly tone: Tone;
  readonly title: string;
  /** Up to three characters, such as its number. */
  readonly label: string;
}
