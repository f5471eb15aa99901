import { oneLine } from '@hotato/base';

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '|': '&#x7c;',
  '`': '&#x60;',
};
/** GitHub finds mentions, references, links and emoji after it has undone escapes, so only a character breaks them. */
const ZERO_WIDTH_SPACE = '\u200b';
const LIVE_SYNTAX = /[@#]|:(?=\S)|www(?=\.)|gh(?=-\d)/gi;
const MAX_TIMELINE = { lines: 6, columns: 90 };

/** Anyone's text as inert inline Markdown, of at most `maxLength` characters as it is shown. It must not start a line. */
export function inert(text: string, maxLength: number): string {
  const characters = [...oneLine(text.slice(0, 4 * maxLength)).trim()];
  const shown = characters.length > maxLength ? `${characters.slice(0, maxLength - 1).join('')}…` : characters.join('');
  return shown
    .replace(LIVE_SYNTAX, `$&${ZERO_WIDTH_SPACE}`)
    .replace(/[\\*~[\]$]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&')
    .replace(/[&<>|`]/g, (character) => ENTITIES[character] as string);
}

/** Not a code span, in which the text would stay as it is, and could pass for a comment's marker. */
export const inertCode = (text: string, maxLength: number): string => `<code>${inert(text, maxLength)}</code>`;

/** A results file can come from a fork, so only what a timeline is drawn with gets through. */
export function fencedTimeline(timeline: string): string {
  const lines = timeline.split('\n', MAX_TIMELINE.lines).map((line) => line.slice(0, MAX_TIMELINE.columns));
  return ['```text', ...lines.map((line) => line.replace(/[^█░·▲a-z\d. ]/g, ' ')), '```'].join('\n');
}
