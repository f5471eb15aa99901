import { HotatoError, withNextStep } from '@hotato/base';
import {
  type Call,
  createCall,
  type Label,
  loadRecording,
  requireRecording,
  type Score,
  scoreCall,
  type Verdict,
} from '@hotato/core';
import { createDegrader, type LineConditions } from './degrade.js';

interface Ladder {
  /** Mildest first. */
  readonly levels: readonly number[];
  conditionsAt(level: number): LineConditions;
}

const LADDERS = {
  snrDb: { levels: [40, 30, 25, 20, 15, 10, 5, 0, -5, -10], conditionsAt: (snrDb) => ({ snrDb }) },
  echoDb: { levels: [-40, -30, -25, -20, -15, -10, -5, 0], conditionsAt: (db) => ({ echo: { db } }) },
  gainDb: { levels: [-10, -20, -30, -40, -50, -60], conditionsAt: (gainDb) => ({ gainDb }) },
  packetLoss: {
    levels: [0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9],
    conditionsAt: (packetLoss) => ({ packetLoss }),
  },
} satisfies Record<string, Ladder>;

export type Condition = keyof typeof LADDERS;
export type ConditionLevels = Readonly<Partial<Record<Condition, number>>>;

/** The recording under some conditions. */
export interface Variant {
  readonly levels: ConditionLevels;
  readonly score: Score;
  /** Whether its verdict is not the recording's own. Losing the verdict counts. */
  readonly isFlipped: boolean;
  /** In a sweep, the harshest level before it that kept the verdict, or null if there is none. */
  readonly heldAt?: number | null;
  readonly wav: Buffer;
}

export interface Synthesis {
  readonly source: string;
  readonly seed: number;
  readonly original: Verdict;
  readonly isSweep: boolean;
  readonly variants: readonly Variant[];
}

/**
 * Applies the given levels together. With none, it worsens each condition in turn until the verdict flips, and gives
 * that variant, or else the harshest.
 */
export function sweepConditions(call: Call, label: Label, given: ConditionLevels, seed: number): Synthesis {
  const degrade = createDegrader(requireRecording(call), seed);
  const original = scoreCall(call, label);
  if (original.status === 'not-scorable')
    throw new HotatoError('not_scorable', `${call.name} has no verdict to flip. ${withNextStep(original)}`);
  const { thresholds } = requireRecording(call);

  function variantAt(levels: ConditionLevels): Variant {
    const parts = Object.entries(levels).map(([name, level]) => LADDERS[name as Condition].conditionsAt(level));
    const wav = degrade(Object.assign({}, ...parts));
    const recording = loadRecording(wav, { thresholds });
    const score = scoreCall(createCall({ name: call.name, stack: call.stack, recording }), label);
    return { levels, score, isFlipped: score.status !== original.status, wav };
  }

  function sweep([name, { levels }]: [string, Ladder]): Variant {
    for (let step = 0; ; step++) {
      const variant = variantAt({ [name]: levels[step] });
      if (variant.isFlipped) return { ...variant, heldAt: levels[step - 1] ?? null };
      if (step === levels.length - 1) return { ...variant, heldAt: levels[step] };
    }
  }

  const isSweep = Object.keys(given).length === 0;
  const variants = isSweep ? Object.entries(LADDERS).map(sweep) : [variantAt(given)];
  return { source: call.name, seed, original, isSweep, variants };
}
