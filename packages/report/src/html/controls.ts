// What the markup and the script of the player agree on. It runs in a browser too, so it imports only types.
import type { Role } from '@hotato/core';

export const SPEEDS: readonly number[] = [0.5, 0.75, 1, 1.25, 1.5, 2];

/** How a listener wants to hear moments. They hold for every player in the browser's tab. */
export interface Choices {
  /** The party that is heard alone, in both ears. */
  readonly solo: Role | 'both';
  readonly speed: number;
  readonly isLooping: boolean;
  /** Whether a quiet party is brought up. */
  readonly isLevelled: boolean;
}

/** A `<hotato-player>` element. It works as soon as it is in the page, and falls silent when it is taken out. */
export interface PlayerControls extends HTMLElement {
  readonly isPlaying: boolean;
  /** On the call's clock. */
  readonly timeSec: number;
  readonly choices: Choices;
  play(): void;
  pause(): void;
  toggle(): void;
  /** Goes to a time on the call's clock, or as near to it as the clip reaches. So `seek(0)` rewinds. */
  seek(timeSec: number): void;
  choose(choices: Partial<Choices>): void;
  /** To the next slower or faster speed. */
  stepSpeed(direction: -1 | 1): void;
}
