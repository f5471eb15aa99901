import { type OptionRule, parseDecimal } from '@hotato/base';
import { InvalidArgumentError } from 'commander';

export function numberOf(rule: OptionRule): (text: string) => number {
  return (text) => {
    if (rule.accepts(parseDecimal(text))) return Number(text);
    throw new InvalidArgumentError(
      `It must be ${rule.wanted}${text.includes(',') ? ', with a point for decimals' : ''}.`,
    );
  };
}

export const flagOf = (key: string): string => `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
