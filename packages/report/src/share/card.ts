import { HotatoError } from '@hotato/base';
import type { CardKind } from '@hotato/schema';
import { html, type Markup, trusted } from '../html/markup.js';
import type { Badge } from '../html/page.js';
import { drawName, drawText, measureText } from './text.js';

/** One result, as a picture to post. Only `name`, and what `draw` is told to name, come from the user. */
export interface ShareCard {
  readonly kind: CardKind;
  readonly badge: Badge;
  readonly headline: string;
  readonly summary: string;
  /** What it rests on, and what that cannot show. */
  readonly basis: string;
  readonly name?: string;
  /** What goes in the panel, from its top left corner. */
  draw(showsNames: boolean): Markup;
}

const [WIDTH, HEIGHT, MARGIN] = [1200, 630, 56];
export const PANEL = { width: WIDTH - 2 * MARGIN, height: 332, padding: 36 } as const;

/** The reports' light colours. A picture that is posted cannot follow its viewer's theme. */
export const COLOURS = {
  page: '#f6f5f2',
  panel: '#fff',
  inset: '#f3f2ee',
  line: '#e0ded7',
  ink: '#1d1c1a',
  soft: '#625f58',
  caller: '#1c64c4',
  agent: '#7a45c2',
  good: '#17703a',
  bad: '#c0262d',
  doubt: '#8a5a00',
} as const;

const STYLE = [
  ...Object.entries(COLOURS).map(([name, colour]) => `.${name}{fill:${colour}}`),
  `.plain,.tick,.flag tspan{fill:${COLOURS.soft};font-weight:400}`,
  `.edge,.grid{stroke:${COLOURS.line}}`,
  '.tint{opacity:.12}.speech{opacity:.14}.bare{opacity:.5}.lane,.flag{font-weight:700}',
  `.fault{fill:${COLOURS.bad};opacity:.13}.pole{stroke:${COLOURS.ink}}.bound{stroke-dasharray:4 3}`,
  `.flag{stroke:${COLOURS.panel};stroke-width:4;paint-order:stroke}`,
  `.muted{fill:${COLOURS.soft};opacity:.4}`,
  '.stage,.stage>svg{overflow:visible}',
].join('\n');

const KINDS: Readonly<Record<CardKind, string>> = {
  moment: 'A moment of a call',
  funnel: 'Fix plan',
  verify: 'Before and after',
  contract: 'Contract',
  test: 'Conversation test',
};

/** How each card begins, by which one may replace another. */
export const CARD_SIGNATURE = '<svg xmlns="http://www.w3.org/2000/svg" class="hotato-card"';

export const refuseCard = (path: string, why: string): HotatoError =>
  new HotatoError('not_scorable', `${path} gets no card. ${why}`);

const measureBadge = (text: string, size: number): number =>
  Math.ceil(measureText(text, { size, isBold: true }) + 1.4 * size);

/** `x` is its right edge. */
export function drawBadge({ text, tone }: Badge, x: number, y: number, size: number): Markup {
  const font = { size, isBold: true };
  const [width, height] = [measureBadge(text, size), 2 * size];
  return html`<rect class="${tone} tint" x="${x - width}" y="${y - size}" width="${width}" height="${height}" rx="${size}"/>
    ${drawText(text, { ...font, x: x - width / 2, y: Math.round(y + 0.36 * size), width, tone, anchor: 'middle' })}`;
}

export function renderShareCard(card: ShareCard, showsNames: boolean): string {
  const { kind, badge, headline, summary, basis, name } = card;
  const line = { x: MARGIN, width: PANEL.width };
  const drawn = html`${trusted(CARD_SIGNATURE)} width="${WIDTH}" height="${HEIGHT}" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" fill="${COLOURS.ink}" font-family="system-ui, -apple-system, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif">
    <title>${headline}</title>
    <desc>${summary} ${basis}</desc>
    <style>${trusted(STYLE)}</style>
    <rect class="page" width="${WIDTH}" height="${HEIGHT}"/>
    <rect class="${badge.tone}" width="${WIDTH}" height="8"/>
    <text x="${MARGIN}" y="70" font-size="22"><tspan font-size="26" font-weight="700">hotato</tspan><tspan class="soft" dx="14">${KINDS[kind]}</tspan></text>
    ${showsNames && name && drawName(name, { x: 430, y: 69, width: WIDTH - MARGIN - measureBadge(badge.text, 19) - 450, size: 20, tone: 'soft', anchor: 'end' })}
    ${drawBadge(badge, WIDTH - MARGIN, 62, 19)}
    ${drawText(headline, { ...line, y: 146, size: 46, isBold: true })}
    ${drawText(summary, { ...line, y: 190, size: 23, tone: 'soft' })}
    <g transform="translate(${MARGIN} 222)">
    <rect class="panel edge" width="${PANEL.width}" height="${PANEL.height}" rx="16" stroke-width="1.5"/>
    ${card.draw(showsNames)}
    </g>
    ${drawText(basis, { ...line, y: 596, size: 18, tone: 'soft' })}
    </svg>
  `;
  return drawn.pieces.join('');
}
