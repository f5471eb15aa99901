import { callTime, sum } from '@hotato/base';
import {
  adviseOn,
  type Call,
  type Incident,
  lengthOf,
  requireRecording,
  type Span,
  type Word,
  within,
} from '@hotato/core';
import { isCutInOn } from '../heard/cuts.js';
import { compareWords } from '../heard/likeness.js';
import { splitWords } from '../heard/passages.js';
import { CONFIDENCE } from '../queries/mentions/thresholds.js';
import { toSpokenTokens } from '../text/index.js';
import { type AgentLine, ESTIMATED, type TranscribedReply } from './replies.js';

interface Sentence {
  readonly tokens: readonly string[];
  readonly isQuestion: boolean;
  readonly line: AgentLine;
}

/** The lines in which one thing is said, in order. */
type Run = AgentLine[];

const STOCK =
  /\b(anything else|thank(s| you)|you are welcome|(one|a) (moment|second|minute)|please hold|let me (check|look|see)|still there|have an? \w+ (day|night|evening|weekend)|(happy|glad) to help|i can help (you )?with that|sorry (to hear|about|for) )/;
const READ_BACK =
  /\b(to confirm|(read|say) (that|it) (back|again)|repeat that for you|(i will|let me|to) repeat|once (more|again)|again that|that was)\b/;
const ASKS_AGAIN =
  /\b(again|repeat|pardon|sorry|one more time|confirm|spell|slow\w*|(did|could|can|do) not (quite )?(hear|catch|get|understand)|missed|breaking up|cut out|what (was|did|were)|did you say|are you there|hello|hold on|wait)\b|^(what|huh|eh)$/;
const MIN_WORDS = 4;
/** A reply is a repeat when this much of it is. */
const MIN_SHARE = 0.6;
/** How far back a repeat is looked for. */
const MEMORY = { replies: 2, sentences: 20 };
/** An agent may well ask once more after the caller has been silent this long. */
const REPROMPT_SEC = 2.5;
const CRITICAL_TIMES = 3;

const isGuess = ({ confidence = 1 }: Word): boolean => confidence < CONFIDENCE.guess;

const tokenise = (text: string): string[] => toSpokenTokens(splitWords(text)).map((token) => token.text);

/** Where the agent says the same again, and nothing in the call gives it a reason to. English only. */
export function findRepetitions(replies: readonly TranscribedReply[], call: Call): Incident[] {
  const caller = requireRecording(call).speech.caller.spans;
  const sentences = replies.map(({ lines }) => lines.flatMap(listSentences));
  const runs = new Map<AgentLine, Run>();
  const note = (earlier: Sentence, later: Sentence): void => {
    const run = runs.get(earlier.line) ?? [earlier.line];
    if (runs.has(later.line) && (earlier.line !== later.line || run.length >= CRITICAL_TIMES)) return;
    run.push(later.line);
    runs.set(earlier.line, run).set(later.line, run);
  };

  replies.forEach((reply, index) => {
    const own = sentences[index] as Sentence[];
    const isReadBack = reply.lines.some(({ text }) => READ_BACK.test(tokenise(text).join(' ')));
    if (isReadBack) return;
    own.forEach((sentence, at) => {
      const earlier = own.slice(Math.max(0, at - MEMORY.sentences), at).findLast((each) => isSame(each, sentence));
      if (earlier && isStutter(earlier, sentence, caller)) note(earlier, sentence);
    });

    const first = Math.max(0, index - MEMORY.replies);
    const before = sentences.slice(first, index).flat().slice(-MEMORY.sentences);
    const repeats = own.flatMap((sentence) => {
      const earlier = before.findLast((each) => isSame(each, sentence));
      return earlier ? { earlier, sentence } : [];
    });
    const [repeat] = repeats;
    const share =
      sum(repeats.map(({ sentence }) => sentence.tokens.length)) / sum(own.map(({ tokens }) => tokens.length));
    if (!repeat || share < MIN_SHARE || wasAskedFor(reply, repeat.sentence)) return;
    const previous = replies
      .slice(first, index)
      .find(({ lines }) => lines.includes(repeat.earlier.line)) as TranscribedReply;
    // It may come back once to what it asked before another matter, or before it was interrupted.
    const mayComeBack = previous !== replies[index - 1] || wasInterrupted(previous.lines.at(-1) as AgentLine, caller);
    if (!mayComeBack || runs.has(repeat.earlier.line)) note(repeat.earlier, repeat.sentence);
    else runs.set(repeat.sentence.line, [repeat.sentence.line]);
  });
  return [...new Set(runs.values())].filter((run) => run.length > 1).map((run) => toIncident(run, call));
}

function listSentences(line: AgentLine): Sentence[] {
  return line.text
    .split(/(?<=[.!?])\s+/)
    .map((text) => ({ tokens: tokenise(text), isQuestion: text.trimEnd().endsWith('?'), line }))
    .filter(({ tokens }) => tokens.length >= MIN_WORDS && !STOCK.test(tokens.join(' ')));
}

function isSame(one: Sentence, other: Sentence): boolean {
  const [a, b] = [one.tokens, other.tokens];
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  if (2 * (head + tail) < Math.max(a.length, b.length)) return false;
  const likeness = compareWords(a.slice(head, a.length - tail), b.slice(head, b.length - tail));
  return likeness === 'same' || (likeness === 'alike' && Boolean(one.line.isRecognised || other.line.isRecognised));
}

/** The same sentence twice in one reply, with no reason between them. */
function isStutter(earlier: Sentence, later: Sentence, caller: readonly Span[]): boolean {
  if (earlier.line === later.line) return true;
  // With no times, two lines in a row may have a long silence between them.
  if (earlier.line.start === undefined) return !later.isQuestion;
  const between = { start: earlier.line.span.end, end: later.line.span.start };
  return (
    lengthOf(between) < REPROMPT_SEC && within(caller, between).length === 0 && !wasInterrupted(earlier.line, caller)
  );
}

const wasInterrupted = ({ passages = [], start, span }: AgentLine, caller: readonly Span[]): boolean =>
  passages.some(({ cause }) => cause === 'cut') || (start !== undefined && isCutInOn(caller, span.end));

/** Words that were not recognised, or only guessed, may have asked for it, and so does a caller who says it back. */
function wasAskedFor({ prompt }: TranscribedReply, { tokens }: Sentence): boolean {
  const asked = prompt.map(({ text }) => tokenise(text));
  const said = asked.flat().filter((token) => token.length > 3 || /\d/.test(token));
  const isSaidBack = said.length > 1 && 2 * said.filter((token) => tokens.includes(token)).length > said.length;
  const isGuessed = prompt.some(({ words = [] }) => words.length > 0 && words.every(isGuess));
  return isSaidBack || isGuessed || asked.some((words) => words.length === 0 || ASKS_AGAIN.test(words.join(' ')));
}

function toIncident(run: Run, { stack }: Call): Incident {
  const [first, second] = run as [AgentLine, AgentLine];
  const when = first === second ? 'within one line' : `first at ${callTime(first.span.start)}`;
  const detail = `The agent said the same thing ${run.length === 2 ? 'twice' : `${run.length} times`}, ${when}, and the caller had not asked it to.`;
  return {
    kind: 'repetition',
    severity: run.length >= CRITICAL_TIMES ? 'critical' : 'warning',
    span: second.span,
    sizeSec: Math.round(100 * sum([...new Set(run.slice(1))].map(({ span }) => lengthOf(span)))) / 100,
    detail: second.start === undefined ? `${detail} ${ESTIMATED}` : detail,
    advice: adviseOn('repetition', stack),
  };
}
