import { oneLine } from '@hotato/base';
import { html, type Markup } from '../html/markup.js';

/** Ems in DejaVu Sans, rounded up. It is the widest face that a viewer is likely to fall back on. */
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/^[ ijl.,:;'|]$/, 0.33],
  [/^[ftrI!()/\\[\]-]$/, 0.42],
  [/^[mwMW@%]$/, 1],
  [/^[a-z\d_"?*$]$/, 0.63],
  [/^[ -~\u00a0-\u052f]$/, 0.84],
];
const WIDEST = 1.3;
const BOLDER = 1.15;
/** No line has room for more, so the rest need not be measured. */
const MAX_CHARACTERS = 400;
/** XML has no way to write these. */
const NOT_XML = /[\p{Cs}\ufffe\uffff]/gu;

interface Font {
  readonly size: number;
  readonly isBold?: boolean;
}

const measureCharacter = (character: string, { size, isBold }: Font): number =>
  size * (isBold ? BOLDER : 1) * (WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? WIDEST);

export const measureText = (text: string, font: Font): number =>
  [...text].reduce((sum, character) => sum + measureCharacter(character, font), 0);

/** Anyone's text as one line of at most `width` pixels. */
export function shorten(text: string, font: Font, width: number): string {
  const characters = [...oneLine(text.slice(0, MAX_CHARACTERS)).replace(NOT_XML, '\ufffd')];
  if (measureText(characters.join(''), font) <= width) return characters.join('');
  let room = width - measureCharacter('…', font);
  const firstLost = characters.findIndex((character) => {
    room -= measureCharacter(character, font);
    return room < 0;
  });
  return `${characters.slice(0, firstLost).join('')}…`;
}

interface Placing extends Font {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  /** A class of the card's style. */
  readonly tone?: string;
  readonly anchor?: 'start' | 'middle' | 'end';
}

/** A sentence of our own. It is set smaller where it would not fit, and never cut. */
export function drawText(text: string, { x, y, width, tone, anchor, ...font }: Placing): Markup {
  const size = Math.min(font.size, Math.floor((font.size * width) / measureText(text, font)));
  return html`<text x="${Math.round(x)}" y="${y}" font-size="${size}"${font.isBold && html` font-weight="700"`}${anchor && html` text-anchor="${anchor}"`}${tone && html` class="${tone}"`}>${text}</text>`;
}

/** A name that a user gave. The box holds in any glyph that is wider than was reckoned. */
export function drawName(name: string, { x, y, width, ...placing }: Placing): Markup {
  const { size } = placing;
  const inner = {
    ...placing,
    x: { start: 0, middle: width / 2, end: width }[placing.anchor ?? 'start'],
    y: size + 2,
    width,
  };
  return html`<svg x="${x}" y="${y - inner.y}" width="${width}" height="${1.5 * size}">${drawText(shorten(name, placing, width), inner)}</svg>`;
}
