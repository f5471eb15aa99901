import { noiseFrom } from '@hotato/corpus';

export const AGENT_TURNS = 5;

export const BUGS = [
  'deaf',
  'deaf at the start',
  'deaf towards the end',
  'deaf after a tool',
  'deaf while a tool works',
  'deaf in some calls',
  'slow to stop',
  'stops for "mhm"',
  'stops for noise',
  'stops for any sound at the start',
  'drops its reply for a sound while a tool works',
] as const;

export type Bug = (typeof BUGS)[number];

/** The ways in which healthy agents differ. */
export interface Character {
  readonly seed: number;
  readonly sampleRate: number;
  /** How long the caller must speak to stop it. */
  readonly detectSec: number;
  readonly endOfTurnSec: number;
  /** How far ahead of its time it sends audio. */
  readonly leadSec: number;
  readonly fadeSec: number;
  /** Whether it answers a brief sound that ends after its reply does. */
  readonly answersAnything: boolean;
  /** Each call makes them up to a tenth longer or shorter. */
  readonly replySecs: readonly number[];
  readonly tool: { readonly turn: number; readonly seconds: number; readonly isReported: boolean };
  readonly bug?: { readonly kind: Bug; readonly turn: number };
}

/** Gives numbers from `low` to `high`. */
export function createDice(seed: number): (low: number, high: number) => number {
  const noise = noiseFrom(Math.imul(seed + 1, 0x9e3779b1));
  return (low, high) => low + (high - low) * (0.5 + noise() / Math.sqrt(12));
}

/** The same seed gives the same agent, with or without its bug. */
export function castAgent(seed: number, kind?: Bug): Character {
  const between = createDice(seed);
  const pick = <T>(...choices: T[]): T => choices[Math.floor(between(0, choices.length - 1e-9))] as T;
  const tool = { turn: pick(1, 2, 3, 4), seconds: between(1.5, 3), isReported: pick(true, false) };
  const anyTurn = pick(0, 1, 2, 3, 4);
  return {
    seed,
    sampleRate: pick(8000, 16_000),
    detectSec: between(0.6, 0.8),
    endOfTurnSec: between(0.5, 0.9),
    leadSec: pick(0.06, 0.5, Infinity),
    fadeSec: pick(0, 0, 0.1),
    answersAnything: pick(true, false),
    replySecs: Array.from({ length: AGENT_TURNS }, () => between(4, 7)),
    tool,
    bug: kind && { kind, turn: kind.includes('tool') ? tool.turn : anyTurn },
  };
}
