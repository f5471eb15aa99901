// While text is being rewritten, its tokens carry these marks, and letters that are spelt out are in upper case.

/** A token for a short pause, such as a comma. */
export const PAUSE = ',';
/** A token for the end of a sentence. */
export const STOP = '.';
/** A token that no number runs across. */
export const WALL = ';';
/** Written after a word, it stands for a silence that no number runs across. */
export const BREAK = '¶';
/** Inside a number or a spelling, a place where one may have ended and another begun. */
export const SEAM = '_';
/** The "n't" of a contraction. A phrase cannot end before it, or "I can" would be found in "I can't". */
export const BOUND_NOT = "n't";

export const isPunctuation = (text: string): boolean => text === PAUSE || text === STOP || text === WALL;

export const withoutSeams = (text: string): string => text.replaceAll(SEAM, '');
