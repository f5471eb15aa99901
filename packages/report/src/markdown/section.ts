/** A list that can be cut short. */
export interface Section {
  readonly opening: string;
  readonly items: readonly string[];
  readonly closing?: string;
}

interface Fitted {
  readonly text: string;
  readonly isWhole: boolean;
}

/** Each part of the document is followed by a blank line. */
export const countPartBytes = (text: string): number => (text === '' ? 0 : Buffer.byteLength(text) + 2);

/** As many items as fit, and a count of the others. Empty if there are none, or not even the count fits. */
export function fitSection({ opening, items, closing = '' }: Section, maxBytes: number): Fitted {
  const withFirst = (count: number): string => {
    const rest = count < items.length ? `\n\n…and ${items.length - count} more.` : '';
    return `${[opening, ...items.slice(0, count)].join('\n')}${rest}${closing}`;
  };
  if (items.length === 0) return { text: '', isWhole: true };
  const whole = withFirst(items.length);
  if (countPartBytes(whole) <= maxBytes) return { text: whole, isWhole: true };

  let spare = maxBytes - countPartBytes(withFirst(0));
  if (spare < 0) return { text: '', isWhole: false };
  const firstLeftOut = items.findIndex((item) => {
    spare -= Buffer.byteLength(item) + 1;
    return spare < 0;
  });
  return { text: withFirst(firstLeftOut), isWhole: false };
}
