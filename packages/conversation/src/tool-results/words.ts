/** `errorCode`, `ERROR_CODE` and `error-code` are all "error code". */
export const toWords = (code: string): string =>
  code
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .replace(/[\s._-]+/g, ' ')
    .trim()
    .toLowerCase();

/** Finds any of these as whole words. */
export const anyPhrase = (...phrases: readonly string[]): RegExp => new RegExp(`\\b(?:${phrases.join('|')})\\b`);
