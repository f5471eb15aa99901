import { stripVTControlCharacters } from 'node:util';
import { filledLines, HotatoError } from '@hotato/base';
import { earliest, elapsed } from '../clock.js';
import { refuseTooMany } from '../entry.js';
import { type Reader, type SegmentDraft, UNKNOWN_SPEAKER } from '../reading.js';
import { isSpeakerLabel } from '../roles.js';
import { type PlainTextLine, readTextLine } from './plain-text-line.js';

interface NumberedLine extends PlainTextLine {
  readonly number: number;
}

interface Turn extends Omit<SegmentDraft, 'text' | 'words'> {
  readonly words: string[];
}

const RULE = /^[=\-_*~─━ ]{3,}$/;
const CALL_ID = /^(call|conversation|session)[ _]?s?id$/i;
const HEADING =
  /^(call |conversation |session )?(s?id|date|time|started|ended|start time|end time|duration|from|to|status|scenario|title|file|recording|transcript|language)$/i;
/** YAML reads as labels too. */
const YAML_KEY = /^(version|kind|assertions|role|speaker|text|content)$/;
/** What a recogniser's log adds to the words. */
const NOTE =
  /[[(](?:(?:asr |stt )?confidence[:= ]{1,2}[\d.]{1,8}%?|no speech (?:recogni[sz]ed|detected)|silence|inaudible)[\])]/gi;
const SECOND_LABEL =
  /(?<=\s)(?:Agent|Assistant|AI|Bot|Caller|User|Customer|AGENT|ASSISTANT|BOT|CALLER|USER|CUSTOMER): /;
/** No call's first words come this late, so such a time is a time of day. */
const TIME_OF_DAY_FROM_SEC = 3600;

/** Lines such as `Agent: Hello` or `[00:12] Caller: Hi`. A label that may not be a speaker's becomes an anonymous one. */
export const readPlainText: Reader = (root) => {
  if (typeof root.value !== 'string') return undefined;
  const name = root.place();
  const lines: NumberedLine[] = [];
  for (const { text, number } of filledLines(stripVTControlCharacters(root.value))) {
    refuseTooMany(lines.push({ ...readTextLine(text), number }), () => name);
  }
  if (!isDialogue(lines)) return undefined;
  refuseRunTogether(lines, name);
  return { speech: countFromStart(joinTurns(keepLoneLabels(lines))) };
};

const isHeading = ({ label = '', start }: PlainTextLine): boolean =>
  start === undefined && (HEADING.test(label) || CALL_ID.test(label));

function isDialogue(lines: readonly PlainTextLine[]): boolean {
  const labels = lines.filter((line) => !isHeading(line)).flatMap(({ label }) => label ?? []);
  if (labels.some((label) => YAML_KEY.test(label))) return false;
  const areNames = new Set(labels.filter((label) => /^\P{Ll}/u.test(label))).size > 1;
  return areNames || labels.some(isSpeakerLabel) || lines.some(({ start, text }) => start !== undefined && text !== '');
}

function refuseRunTogether(lines: readonly NumberedLine[], name: string): void {
  const fault = ({ number }: NumberedLine, cause: string): HotatoError =>
    new HotatoError('invalid_file', `${name}:${number}: ${cause}.`);
  const [first, ...others] = lines.filter(({ label = '' }) => CALL_ID.test(label));
  const another = others.find(({ label, text }) => label === first?.label && text !== first?.text);
  if (another) throw fault(another, 'a second call starts here. Give one call a file');
  const shared = lines.find(({ text }) => SECOND_LABEL.test(text));
  if (shared)
    throw fault(shared, "this line has a speaker's label in the middle. Start each turn on a line of its own");
}

/** An unusual label that is used once may be words, as in "I guarantee this: no fees". So it stays in the text too. */
function keepLoneLabels(lines: readonly PlainTextLine[]): PlainTextLine[] {
  const uses = new Map<string | undefined, number>();
  for (const { label } of lines) uses.set(label, (uses.get(label) ?? 0) + 1);
  return lines.map((line) => {
    const { label, start, text } = line;
    const mayBeWords = label !== undefined && start === undefined && uses.get(label) === 1 && !isSpeakerLabel(label);
    return mayBeWords ? { ...line, text: `${label}: ${text}` } : line;
  });
}

function joinTurns(lines: readonly PlainTextLine[]): SegmentDraft[] {
  const turns: Turn[] = [];
  let isOpen = false;
  for (const line of lines) {
    const { label, start, end } = line;
    const text = line.text.replace(NOTE, '').trim();
    const isPlain = label === undefined && start === undefined;
    const last = turns.at(-1);
    if (isPlain && RULE.test(text)) isOpen = false;
    else if (isPlain && isOpen) last?.words.push(text);
    else if (start === undefined && isOpen && last && isTimeAlone(last)) {
      // A time on a line of its own belongs to the turn under it.
      turns[turns.length - 1] = { ...last, speaker: label ?? UNKNOWN_SPEAKER, words: [text] };
    } else if (isOpen || !(isHeading(line) || (isPlain && isTitle(text)))) {
      turns.push({ speaker: label ?? UNKNOWN_SPEAKER, start, end, words: [text] });
      isOpen = true;
    }
  }
  return turns.map(({ words, ...turn }) => ({ ...turn, text: words.join(' ') }));
}

const isTimeAlone = ({ speaker, words }: Turn): boolean =>
  speaker === UNKNOWN_SPEAKER && words.length === 1 && words[0] === '';

const isTitle = (text: string): boolean =>
  text.length <= 80 && /(\btranscript|^[= ]*(call|conversation))\b[^.?!]*$/i.test(text);

function countFromStart(speech: readonly SegmentDraft[]): readonly SegmentDraft[] {
  const first = earliest(speech.map(({ start }) => start)) ?? 0;
  if (first < TIME_OF_DAY_FROM_SEC) return speech;
  return speech.map((turn) => ({ ...turn, start: elapsed(first, turn.start), end: elapsed(first, turn.end) }));
}
