// While text is being rewritten, its tokens carry these marks, and letters that are spelt out are in upper case.

/** A token for a short pause, such as a comma. */
export const PAUSE = ',';
/** A token for the end of a sentence. */
export const STOP = '.';
/** A token that no number runs across. */
export const WALL = ';';
/** Written after a word, it stands for a silence that no number runs across. */
export const BREAK = '¶';
/** Marks a join that was a guess: `4471_3` may be one number or two. Spelt-out letters have such joins too. */
export const SEAM = '_';
/** An expression for a whole number, with any seams in it. */
export const DIGITS = `\\d[\\d${SEAM}]*`;
/** The "n't" of a contraction. A phrase cannot end before it, or "I can" would be found in "I can't". */
export const BOUND_NOT = "n't";

export const isPunctuation = (text: string): boolean => text === PAUSE || text === STOP || text === WALL;

export const withoutSeams = (text: string): string => text.replaceAll(SEAM, '');
