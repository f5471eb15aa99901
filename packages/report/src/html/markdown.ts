import { paragraphs } from '@hotato/base';
import { fencedTimeline, inert } from '../markdown/escape.js';
import { drawTimeline } from '../text/timeline.js';
import type { Card, Page, Snippet, Table, TableCell } from './page.js';

const MAX_CARDS = 50;
const MAX_ROWS = 200;

const inline = (text: string): string => inert(text, 1000);

/** The page without its audio and its transcript. Checks have their own Markdown. */
export function renderPageMarkdown(page: Page): string {
  const { kind, subject, verdict, notes, figures, summaries, cardsTitle, cards, tables } = page;
  const facts = [
    ...figures.map(({ name, value, note }) => `- **${name}:** ${inline(note ? `${value} (${note})` : value)}`),
    ...notes.map((note) => `- **Note:** ${inline(note)}`),
  ];
  return paragraphs(
    `## hotato ${inline(kind)}: ${inline(subject)}`,
    `**${inline(verdict.text)}**`,
    facts.join('\n'),
    ...summaries.map(renderTable),
    cards.length > 0 && `### ${cardsTitle}`,
    ...cards.slice(0, MAX_CARDS).map(renderCard),
    cards.length > MAX_CARDS && `…and ${cards.length - MAX_CARDS} more.`,
    ...tables.filter(({ isFolded }) => !isFolded).map(renderTable),
  );
}

function renderCard({
  badge,
  title,
  subtitle,
  sentences,
  moments: [moment] = [],
  advice,
  snippets = [],
}: Card): string {
  return paragraphs(
    `#### ${badge.text}: ${inline([title, subtitle].filter(Boolean).join(' · '))}`,
    `**What happened:** ${inline(sentences.join(' '))}`,
    moment && !moment.scene.isMix && fencedTimeline(drawTimeline(moment.scene.timeline, moment.span)),
    advice && `**Advice:** ${inline(advice)}`,
    ...snippets.map(renderSnippet),
  );
}

/** A path is never at the start of a line of code, so it cannot close the fence. */
const renderSnippet = ({ title, language, code }: Snippet): string => `${title}:\n\n\`\`\`${language}\n${code}\n\`\`\``;

function renderTable({ title, columns, rows }: Table): string | false {
  const row = (cells: readonly TableCell[]): string =>
    `| ${cells.map((cell) => inline(typeof cell === 'string' ? cell : cell.text)).join(' | ')} |`;
  const lines = [row(columns), `|${' :-- |'.repeat(columns.length)}`, ...rows.slice(0, MAX_ROWS).map(row)];
  const rest = rows.length > MAX_ROWS && `…and ${rows.length - MAX_ROWS} more.`;
  return rows.length > 0 && paragraphs(`### ${title}`, lines.join('\n'), rest);
}
