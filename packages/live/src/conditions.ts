import { BOOLEAN, checkOptions, numberBetween, OBJECT, type OptionRule } from '@hotato/base';
import type { Conditions } from '@hotato/core';
import { createChance } from '@hotato/corpus';
import { LINE_FRAMES_PER_SEC } from './samples.js';

export type { Conditions };

export const LEVEL_RULES: Readonly<Record<'snrDb' | 'echoDb' | 'gainDb' | 'packetLoss', OptionRule>> = {
  snrDb: numberBetween(-10, 100),
  echoDb: numberBetween(-60, 0),
  gainDb: numberBetween(-60, 30),
  packetLoss: numberBetween(0, 0.9, 'a share from 0 to 0.9, such as 0.05'),
};

export const JITTER: OptionRule = numberBetween(0, 1, 'a number of seconds (not milliseconds) from 0 to 1');
export const HUM: OptionRule = numberBetween(-60, 10);

export function checkConditions(conditions: Conditions): void {
  const { echoDb, ...levels } = LEVEL_RULES;
  checkOptions('conditions', conditions, {
    ...levels,
    echo: OBJECT,
    jitter: JITTER,
    concealLoss: BOOLEAN,
    humDb: HUM,
    telephone: BOOLEAN,
  });
  checkOptions('conditions.echo', conditions.echo ?? {}, {
    db: echoDb,
    delay: numberBetween(0, 0.5, 'a number of seconds (not milliseconds) from 0 to 0.5'),
  });
}

/** Takes one frame each tick, and gives those that are due. */
export function jitterBuffer<Frame>({ jitter = 0 }: Conditions, seed: number): (frame: Frame) => Frame[] {
  const chance = createChance(seed, 2);
  const held: { readonly frame: Frame; readonly dueTick: number }[] = [];
  let tick = 0;
  return (frame) => {
    held.push({ frame, dueTick: ++tick + Math.round(chance() * jitter * LINE_FRAMES_PER_SEC) });
    const early = held.findIndex(({ dueTick }) => dueTick > tick);
    return held.splice(0, early === -1 ? held.length : early).map((each) => each.frame);
  };
}
