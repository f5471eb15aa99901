import { isRecord } from '@hotato/base';
import type { Word } from '@hotato/core';

/** What an engine calls the fields of a timed piece of text. */
export type PieceFields = Readonly<Record<'text' | 'start' | 'end', string>> & { readonly confidence?: string };

/** Engines round their times, and pad short audio. */
const OVERRUN_SEC = 1;

/** Undefined unless it is a list of pieces of text, each with times in seconds that start inside the audio. */
export function readTimedPieces(list: unknown, fields: PieceFields, durationSec: number): Word[] | undefined {
  if (!Array.isArray(list) || list.length === 0) return undefined;
  const pieces = list.map((item): Word | undefined => {
    if (!isRecord(item)) return undefined;
    const [text, start, end] = [item[fields.text], item[fields.start], item[fields.end]];
    if (typeof text !== 'string' || typeof start !== 'number' || typeof end !== 'number') return undefined;
    if (!(start >= 0 && start <= end && start <= durationSec + OVERRUN_SEC)) return undefined;
    const confidence = fields.confidence && item[fields.confidence];
    return {
      text,
      start,
      end,
      ...(typeof confidence === 'number' && confidence >= 0 && confidence <= 1 && { confidence }),
    };
  });
  return pieces.every((piece) => piece !== undefined) ? pieces : undefined;
}

const countLetters = (text: string): number => text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;

/**
 * The words of `text`, each with its times. An engine's timed pieces are often cut or spelt otherwise than its text,
 * so they are matched by how far through the letters each one lies. With no pieces, the words share the whole stretch.
 */
export function timeWords(text: string, pieces: readonly Word[], durationSec: number): Word[] {
  const whole = { text: 'all', start: 0, end: durationSec };
  const lettered = pieces.filter((piece) => countLetters(piece.text) > 0);
  const letters = (lettered.length > 0 ? lettered : [whole]).flatMap(splitIntoLetters);
  const total = Math.max(1, countLetters(text));
  const locate = (count: number): number => (count * letters.length) / total;
  let before = 0;
  let latest = 0;
  const inOrder = (time: number): number => {
    latest = Math.min(durationSec, Math.max(latest, time));
    return latest;
  };
  return (text.match(/\S+/g) ?? []).map((word) => {
    const from = locate(before);
    before += countLetters(word);
    const to = locate(before);
    const own = letters.slice(Math.floor(from), Math.ceil(to));
    const [first, last] = [own[0], own.at(-1)];
    if (!first || !last) return { text: word, start: latest, end: latest };
    const start = inOrder(first.start + (from % 1) * (first.end - first.start));
    const end = inOrder(last.end - (Math.ceil(to) - to) * (last.end - last.start));
    const confidence = own.reduce((least, letter) => Math.min(least, letter.confidence ?? Infinity), Infinity);
    return { text: word, start, end, ...(confidence <= 1 && { confidence }) };
  });

  function splitIntoLetters({ text: spelt, start, end, confidence }: Word): Omit<Word, 'text'>[] {
    const length = countLetters(spelt);
    const step = (Math.min(end, durationSec) - start) / length;
    return Array.from({ length }, (_, at) => ({ start: start + at * step, end: start + (at + 1) * step, confidence }));
  }
}
