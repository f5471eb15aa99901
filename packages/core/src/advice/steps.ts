import type { Setting, SettingUnit } from './setting.js';
import { PIPECAT_FLOORS } from './stacks/pipecat.js';
import { RETELL_FLOORS } from './stacks/retell.js';

/** The size of one step in a setting's number, and how far steps may take it, in the setting's own unit. */
export interface Steps {
  readonly size: number;
  readonly min: number;
  readonly max: number;
}

/** `max` is for a setting whose vendor gives none. Past it, an agent is too slow to talk to. */
const BY_UNIT: Readonly<Record<SettingUnit | 'scale', Pick<Steps, 'size' | 'max'>>> = {
  words: { size: 1, max: 10 },
  seconds: { size: 0.1, max: 3 },
  milliseconds: { size: 100, max: 3000 },
  scale: { size: 0.1, max: 1 },
};

/** Undefined for a switch or a choice. */
export function findSteps({ path, unit, range }: Setting): Steps | undefined {
  if ('choices' in range) return undefined;
  const { size, max } = BY_UNIT[unit ?? 'scale'];
  return { size, min: PIPECAT_FLOORS[path] ?? RETELL_FLOORS[path] ?? range.min, max: range.max ?? max };
}
