import { type OptionRule, parseDecimal, rounded, TIME } from '@hotato/base';
import { InvalidArgumentError } from 'commander';

export function toNumberParser(rule: OptionRule): (text: string) => number {
  return (text) => {
    if (rule.accepts(parseDecimal(text))) return Number(text);
    throw new InvalidArgumentError(
      `It must be ${rule.wanted}${text.includes(',') ? ', with a point for decimals' : ''}.`,
    );
  };
}

/** A place in a call: in seconds, or as a report shows it, such as `01:07.25`. */
export function parseCallTime(text: string): number {
  const [, hours = 0, minutes, rest] = /^(?:(\d+):(?=[0-5]\d:))?(\d{1,3}):([0-5]\d(?:\.\d+)?)$/.exec(text) ?? [];
  return toNumberParser(TIME)(
    rest ? String(rounded(3600 * Number(hours) + 60 * Number(minutes) + Number(rest))) : text,
  );
}

export const toFlag = (key: string): string => `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** The parser of a flag that may be repeated. */
export const collect = (text: string, earlier: readonly string[] = []): string[] => [...earlier, text];
