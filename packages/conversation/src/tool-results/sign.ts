/** What speaks against a tool's success. `unclear` may be a failure, or only what the tool found. */
export type Sign = 'failed' | 'unfinished' | 'unclear';

const GRAVEST_FIRST: readonly Sign[] = ['failed', 'unfinished', 'unclear'];

export const pickGravest = (signs: readonly (Sign | undefined)[]): Sign | undefined =>
  GRAVEST_FIRST.find((sign) => signs.includes(sign));

/** Keeps a failure as a doubt, where something else speaks against it. Lesser signs go. */
export const soften = (sign: Sign | undefined): Sign | undefined => (sign === 'failed' ? 'unclear' : undefined);
