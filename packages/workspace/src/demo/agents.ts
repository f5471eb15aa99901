import type { Stack } from '@hotato/core';
import type { LineEffects } from '@hotato/corpus';

export type Habit =
  | 'talksOn'
  | 'stopsLate'
  | 'missesShortWords'
  | 'stopsForMhm'
  | 'cutsIn'
  | 'slowTool'
  | 'slowModel'
  | 'failingTool'
  | 'skipsIdentityCheck'
  | 'greetsLate'
  | 'breaksOff';

export interface DemoRelease {
  readonly name: string;
  /** How many days ago it went live. */
  readonly daysAgo: number;
  /** The chance that it gives way to each bad habit, when a call gives it the occasion. */
  readonly habits: Readonly<Partial<Record<Habit, number>>>;
}

export interface DemoAgent {
  readonly id: string;
  readonly stack: Stack;
  readonly line: LineEffects;
  readonly callsPerDay: number;
  /** Oldest first. */
  readonly releases: readonly DemoRelease[];
}

export const DAYS = 7;

/** One agent that has mended its faults, one that has not, and one whose latest release traded old faults for new. */
export const DEMO_AGENTS: readonly DemoAgent[] = [
  {
    id: 'orders',
    stack: 'livekit',
    line: {},
    callsPerDay: 2,
    releases: [
      { name: '1.8.0', daysAgo: 9, habits: { slowTool: 0.6, failingTool: 0.4, stopsLate: 0.2 } },
      { name: '1.9.0', daysAgo: 3, habits: { slowTool: 0.1, slowModel: 0.1 } },
    ],
  },
  {
    id: 'front-desk',
    stack: 'pipecat',
    line: { hissDb: -30 },
    callsPerDay: 2,
    releases: [
      { name: 'build-41', daysAgo: 8, habits: { cutsIn: 0.7, greetsLate: 0.3, breaksOff: 0.3, missesShortWords: 0.8 } },
      { name: 'build-42', daysAgo: 2, habits: { cutsIn: 0.7, greetsLate: 0.2, missesShortWords: 0.8 } },
    ],
  },
  {
    id: 'support',
    stack: 'vapi',
    line: {},
    callsPerDay: 3,
    releases: [
      { name: '2.3.0', daysAgo: 10, habits: { talksOn: 0.6, missesShortWords: 0.8, slowModel: 0.4 } },
      { name: '2.4.0', daysAgo: 4, habits: { stopsLate: 0.5, missesShortWords: 0.8, slowModel: 0.1 } },
      { name: '2.5.0', daysAgo: 2, habits: { stopsForMhm: 0.9, skipsIdentityCheck: 0.5, slowModel: 0.1 } },
    ],
  },
];
