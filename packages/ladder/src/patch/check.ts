import { clipped } from '@hotato/base';
import type { Setting, SettingValue } from '@hotato/core';
import type { ChangeJson, PlanStack } from '@hotato/schema';
import { describeMisfit, inLanguage, isInAnotherUnit, listKnownSettings } from '../inspect/inspection.js';

export const findSetting = (stack: PlanStack, field: string): Setting | undefined =>
  listKnownSettings(stack).find(({ path, python }) => path === field || python?.path === field);

/** Why a change cannot be made as it stands. A plan or a patch may have been edited by hand. */
export function findFault(stack: PlanStack, { field, to }: ChangeJson): string | undefined {
  if (to === null) return `The present value of ${clipped(field)} is not known, so it has no new one.`;
  const setting = findSetting(stack, field);
  if (!setting)
    return `${clipped(field)} is not a setting that hotato knows${stack === 'generic' ? '' : ` on ${stack}`}.`;
  const spelled = inLanguage(setting, field === setting.path ? 'javascript' : 'python');
  const misfit = describeMisfit(spelled, to) ?? describeExcess(spelled, to);
  return misfit && `The new value of ${field} ${misfit}.`;
}

function describeExcess({ range, unit }: Setting, value: SettingValue): string | undefined {
  if ('choices' in range || typeof value !== 'number') return undefined;
  if (unit === 'words' && !Number.isInteger(value)) return 'is not a whole number';
  if (isInAnotherUnit(value, unit)) return `seems not to be in ${unit}, which it takes`;
  if (value < range.min) return `is below ${range.min}, the least that it takes`;
  return value > (range.max ?? Infinity) ? `is above ${range.max}, the most that it takes` : undefined;
}

/** For changes that have no fault. */
export const toValues = (changes: readonly ChangeJson[]): Record<string, SettingValue> =>
  Object.fromEntries(changes.map(({ field, to }) => [field, to as SettingValue]));
