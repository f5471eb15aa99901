import { rounded } from '@hotato/base';

/** A stretch of a call, in seconds. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export const lengthOf = ({ start, end }: Span): number => rounded(end - start);

/** Joins spans that are less than `gapSec` apart. */
export function bridge(spans: readonly Span[], gapSec: number): Span[] {
  const joined: Span[] = [];
  for (const span of spans) {
    const last = joined.at(-1);
    if (last && rounded(span.start - last.end) < gapSec)
      joined[joined.length - 1] = { start: last.start, end: span.end };
    else joined.push(span);
  }
  return joined;
}

/** The index of the first span that ends after `time`, or the number of spans if none does. */
export function indexAfter(spans: readonly Span[], time: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle] as Span).end > time) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The span that is under way at `time`, or else the next one. */
export function spanFrom<Item extends Span>(spans: readonly Item[], time: number): Item | undefined {
  return spans[indexAfter(spans, time)];
}

/** When the span that is under way at `time` began, or else when the next begins. Infinity if there is none. */
export const findStartFrom = (spans: readonly Span[], time: number): number => spanFrom(spans, time)?.start ?? Infinity;

/** The first span that reaches into `window`, or begins at its very end. */
export function findFirstIn(spans: readonly Span[], window: Span): Span | undefined {
  const span = spanFrom(spans, window.start);
  return span && span.start <= window.end ? span : undefined;
}

/** The parts of `spans` that lie inside `window`. */
export function within(spans: readonly Span[], window: Span): Span[] {
  return spans
    .slice(indexAfter(spans, window.start), indexAfter(spans, window.end) + 1)
    .map(({ start, end }) => ({ start: Math.max(start, window.start), end: Math.min(end, window.end) }))
    .filter(({ start, end }) => end > start);
}

export function totalLength(spans: readonly Span[]): number {
  return rounded(spans.reduce((sum, span) => sum + lengthOf(span), 0));
}

/** How long both parties speak at once inside `window`. */
export function overlapSec(one: readonly Span[], other: readonly Span[], window: Span): number {
  return totalLength(within(one, window).flatMap((span) => within(other, span)));
}

/** Up to `count` of the items, spread over all of them. */
export function pickEvenly<Item>(items: readonly Item[], count: number): Item[] {
  const length = Math.min(count, items.length);
  return Array.from({ length }, (_, at) => items[Math.floor(((at + 0.5) * items.length) / length)] as Item);
}
