import { filledLines, HotatoError, refuseTooManyValues, type TextLine } from '@hotato/base';
import { readClockTime } from '../clock.js';
import { refuseTooMany } from '../entry.js';
import { type Reader, type SegmentDraft, UNKNOWN_SPEAKER } from '../reading.js';
import { isSpeakerLabel } from '../roles.js';

interface Cue {
  readonly start: number;
  readonly end: number;
  readonly lines: string[];
}

const TIME = String.raw`((?:\d+:)?\d\d?:\d\d(?:[.,]\d{1,3})?)`;
const TIMING = new RegExp(String.raw`^${TIME}\s*-->\s*${TIME}(?:\s|$)`);
const LIKE_TIMING = /^\d{1,3}:[\d:.,]{2,15}\s*[-–—]+>/;
const NOT_A_CUE = /^(WEBVTT|NOTE|STYLE|REGION)(\s|$)/;
/** A line of spaces is part of a cue, though some editors leave one between cues. No text holds the mark for it. */
const SPACES_ALONE = /^[ \t\u00a0]+$/gm;
const MARK = '\0';
const VOICE = /<v(?:\.[^\s<>]{0,80})?\s([^<>]{1,200})>/;
const MARKUP = /<\/?(?:[biucv]|font|lang|ruby|rt)(?:[\s.][^<>]{0,200})?>|<[\d:.]{5,14}>|\{\\[^{}]{0,80}\}/gi;
const LABEL = /^(?:\[([^\]]{1,40})\]:?|([\p{L}][\p{L}\d_ .'-]{0,39}):(?=\s|$))/u;
const NAME = /^\p{Lu}\S*( [\p{Lu}\d]\S*){0,2}$/u;
const SPEAKER_CHANGE = /^(-|>>)\s*(?=\D)/;
const ENTITIES: Readonly<Record<string, string>> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
  nbsp: ' ',
  lrm: '',
  rlm: '',
};

/** WebVTT and SRT. */
export const readSubtitles: Reader = (root) => {
  const { value: text } = root;
  if (typeof text !== 'string' || !(/^\s*WEBVTT/.test(text) || /^[^\r\n[]{0,20}\d ?-->/m.test(text))) return undefined;
  const cues = readCues(text, root.place());
  return { speech: VOICE.test(text) ? cues.flatMap(readVoices) : readLabels(cues) };
};

function readCues(text: string, name: string): Cue[] {
  const fault = (number: number, cause: string): HotatoError =>
    new HotatoError('invalid_file', `${name}:${number}: ${cause}, such as 00:00:01.000 --> 00:00:02.500.`);
  const isVtt = text.trimStart().startsWith('WEBVTT');
  const cues: Cue[] = [];
  let block: string[] | undefined;
  let kept = 0;
  let followsSpaces = false;
  for (const { line, number, next, opensBlock } of linesInContext(text.replace(SPACES_ALONE, MARK))) {
    if (opensBlock) block = undefined;
    const mayOpenBlock = !block || (followsSpaces && block.length > 0);
    followsSpaces = line === MARK;
    if (followsSpaces) continue;
    const timing = TIMING.exec(line);
    const mayBeIdentifier = mayOpenBlock ? isVtt || /^\d+$/.test(line) : line === String(cues.length + 1);
    if (timing) {
      block = [];
      cues.push({ start: readClockTime(timing[1]), end: readClockTime(timing[2]), lines: block });
      refuseTooMany(cues.length, () => name);
    } else if (LIKE_TIMING.test(line)) throw fault(number, 'these times cannot be read. Write a pair');
    else if (mayBeIdentifier && LIKE_TIMING.test(next)) continue;
    else if (mayOpenBlock && isVtt && NOT_A_CUE.test(line)) block = [];
    else if (block) {
      block.push(line);
      refuseTooManyValues(++kept, name);
    } else throw fault(number, 'this line is in no cue. Remove the empty line above it, or give it times');
  }
  return cues;
}

/** Each line that is not blank, with the one right under it, and whether a blank one is above it. */
function* linesInContext(text: string): Generator<{ line: string; number: number; next: string; opensBlock: boolean }> {
  const lines = filledLines(text);
  let above = 0;
  for (let line = lines.next().value; line; ) {
    const [{ number }, below]: [TextLine, TextLine | undefined] = [line, lines.next().value];
    yield {
      line: line.text,
      number,
      next: below?.number === number + 1 ? below.text : '',
      opensBlock: number > above + 1,
    };
    [line, above] = [below, number];
  }
}

function plain(text: string): string {
  return text.replace(MARKUP, '').replace(/&(?:#(\d{1,6}|x[\da-f]{1,5})|([a-z]{2,4}));/gi, (entity, code, name) => {
    return code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[name] ?? entity);
  });
}

function readVoices({ start, end, lines }: Cue): SegmentDraft[] {
  // Splitting at each voice gives speakers and their words in turn.
  const parts = [UNKNOWN_SPEAKER, ...lines.join(' ').split(VOICE)].map((part) => plain(part).trim());
  return parts.flatMap((speaker, at) => (at % 2 === 0 ? [{ speaker, text: parts[at + 1] ?? '', start, end }] : []));
}

function readLabel(line: string): { name: string; rest: string; isBracketed: boolean } | undefined {
  const [whole, bracketed, bare] = LABEL.exec(line) ?? [];
  const name = (bracketed ?? bare)?.trim();
  return name ? { name, rest: line.slice(whole?.length).trim(), isBracketed: bracketed !== undefined } : undefined;
}

/** "Total: ten" and "[laughs]" look like labels, so an unusual name is one only where every cue starts with a name. */
function readLabels(cues: readonly Cue[]): SegmentDraft[] {
  const openers = cues.map(({ lines }) => readLabel(plain(lines[0] ?? '').replace(SPEAKER_CHANGE, ''))?.name ?? '');
  const names = new Set(
    cues.length > 1 && openers.every((name) => isSpeakerLabel(name) || NAME.test(name)) ? openers : [],
  );

  let speaker = UNKNOWN_SPEAKER;
  return cues.flatMap(({ start, end, lines }) => {
    const segments: SegmentDraft[] = [];
    for (const marked of lines.map(plain)) {
      const line = marked.replace(SPEAKER_CHANGE, '');
      const label = readLabel(line);
      const isNamed = label !== undefined && (isSpeakerLabel(label.name) || names.has(label.name));
      if (isNamed) speaker = label.name;
      else if (line !== marked || (label && NAME.test(label.name) && !label.isBracketed)) speaker = UNKNOWN_SPEAKER;
      const text = isNamed ? label.rest : line;
      const open = segments.at(-1)?.speaker === speaker ? segments.pop() : undefined;
      segments.push({ speaker, text: open ? `${open.text} ${text}` : text, start, end });
    }
    return segments;
  });
}
