import {
  DEFAULT_THRESHOLDS,
  type Document,
  HotatoError,
  resolveThresholds,
  suggest,
  type Thresholds,
} from '@hotato/core';
import type { ContractFile } from './contract-file.js';

const NAMES = Object.keys(DEFAULT_THRESHOLDS) as (keyof Thresholds)[];

const storedNameOf = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** The thresholds that differ from the defaults, as a contract stores them. */
export function toStoredThresholds(thresholds: Thresholds): ContractFile['policy']['thresholds'] {
  const changed = NAMES.filter((name) => thresholds[name] !== DEFAULT_THRESHOLDS[name]);
  return changed.length > 0
    ? Object.fromEntries(changed.map((name) => [storedNameOf(name), thresholds[name]]))
    : undefined;
}

export function thresholdsIn({ value, placeOf }: Document<ContractFile>): Partial<Thresholds> {
  const entries = Object.entries(value.policy.thresholds ?? {}).map(([key, setting]) => {
    const fault = (message: string): HotatoError =>
      new HotatoError('invalid_file', `${placeOf(['policy', 'thresholds', key])}: ${message}`);
    const name = NAMES.find((each) => storedNameOf(each) === key);
    if (!name) throw fault(`"${key}" is not a threshold. ${suggest(key, NAMES.map(storedNameOf))}`);
    try {
      resolveThresholds({ [name]: setting });
    } catch (error) {
      throw fault((error as HotatoError).message);
    }
    return [name, setting];
  });
  return Object.fromEntries(entries);
}
