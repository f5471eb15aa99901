import { adviseOn, type Call, type Incident, lengthOf, type Passage, type Severity } from '@hotato/core';
import { type AgentLine, ESTIMATED, type TranscribedReply } from './replies.js';

interface Syntax {
  readonly name: string;
  readonly severity: Severity;
  /** As it stands in the text that was sent to the voice. */
  readonly written: RegExp;
  /** As it is recognised once a voice has read it out. */
  readonly spoken: RegExp;
  /** Many voices skip it, so its being written does not show that it was read out. */
  readonly isOftenSkipped?: true;
}

/** A recogniser makes "Esther is cast" and "as to risk" of a run of them. */
const ASTERISK = '[ae]s ?th?[eoi]r? ?r?[iy]si? ?[ck]';
/** An address or a password may be spelled with signs. */
const SPELLING = /@|\b(e-?mail|address|user ?name|password|dot (com|org|net)|press|key)\b|\.(com|org|net)\b/i;

const MAX_PIECES = 4;

const SYNTAXES: readonly Syntax[] = [
  {
    name: 'the syntax of a tool call',
    severity: 'critical',
    written:
      /<\/?(tool_?(call|use|code)|function(_?calls?)?|invoke|think(ing)?)\b|<\|\w+\|>|\[TOOL_CALLS\]|\bfunctions\.\w|\b[a-z]+_\w{1,60}\((\)|\{|\w{1,40} ?[=:]|["'])/i,
    spoken:
      /\b(tool|two|function)[ _-](underscore )?c\w*\b.{0,80}\barguments\b|\bname\b.{0,60}\bunderscore\b.{0,60}\barguments\b|\bnames?,.{0,60}\b(arguments|parameters),|^functions\b.{0,80}\b(underscore|equals)\b/i,
  },
  {
    name: 'JSON or code',
    severity: 'critical',
    written: /\{\s{0,20}["'][\w -]{1,60}["']\s?:|```|\[object Object\]/,
    spoken:
      /\b(curly (brace|bracket)|(open|left|close|right) brace|back ?tick|object,? object)|(^|\. )status\W+(success|ok|okay|error)\b.{0,200}\b(true|false|null|id)\b|\bunderscore\b.{0,200}\b(true|false|null)\b/i,
  },
  {
    name: 'a template that was not filled in',
    severity: 'critical',
    written: /\{\{ ?[\w. ]{1,60}\}\}|\$\{[\w.]{1,60}\}|\{[a-z]+_\w{1,60}\}/i,
    spoken: /\w,? under ?score,? (name|id|number|date|time)\b/i,
  },
  {
    name: 'Markdown',
    severity: 'warning',
    written:
      /\*\*[^*\d\s][^*]{0,200}\*\*|\*\*\$?\d[^*]{0,60}\*\*|(^|\s)#{2,6} \w|^# \p{L}|\[[^[\]]{1,200}\]\([^\s()]{1,500}\)|\| ?:?-{3}|`[^`\s][^`]{0,60}`|(^|[\n:.] ?)\* \p{L}/u,
    spoken: new RegExp(
      `${ASTERISK}.{0,120}${ASTERISK}|\\bh[ae]sh(tag)?,? ?h?[ae]sh|#hash|^hashtag\\b|\\b((number|pound) sign,? ){2}`,
      'i',
    ),
    isOftenSkipped: true,
  },
];

/** Where the agent reads out what was meant for a program or a screen. One reply is one incident. */
export function findMarkup(replies: readonly TranscribedReply[], { stack }: Call): Incident[] {
  return replies.flatMap(({ lines }): Incident[] => {
    const found = lines.flatMap((line, at) => {
      // A voice pauses at each sign, so what it reads out is recognised in pieces.
      const pieces = lines.slice(at, at + MAX_PIECES).map(toSpoken);
      const [own = '', spoken, rest] = [pieces[0], pieces.join(' '), pieces.slice(1).join(' ')];
      const isSpoken = ({ spoken: signs }: Syntax): boolean =>
        !SPELLING.test(spoken) && (signs.test(own) || (signs.test(spoken) && !signs.test(rest)));
      const isWritten = ({ written, isOftenSkipped }: Syntax): boolean =>
        !line.isRecognised && !(isOftenSkipped && line.words) && written.test(toWritten(line));
      const syntax = SYNTAXES.find((each) => isWritten(each) || isSpoken(each));
      return syntax ? { line, syntax, isHeard: isSpoken(syntax) } : [];
    });
    const worst = found.find(({ syntax }) => syntax.severity === 'critical') ?? found[0];
    if (!worst) return [];
    const { line, syntax, isHeard } = worst;
    const span = { start: line.span.start, end: Math.max(line.span.end, found.at(-1)?.line.span.end ?? 0) };
    const detail = isHeard
      ? `The agent read out ${syntax.name}.`
      : `The text that the agent spoke holds ${syntax.name}.`;
    return [
      {
        kind: 'spoken-markup',
        severity: syntax.severity,
        span,
        sizeSec: lengthOf(span),
        detail: line.start === undefined ? `${detail} ${ESTIMATED}` : detail,
        advice: adviseOn('spoken-markup', stack),
      },
    ];
  });
}

/** Signs are slow to say and hard to recognise, so a doubt about which words were played does not excuse them. */
const wasPlayed = ({ heard, cause }: Passage): boolean =>
  heard === 'yes' || (heard === 'maybe' && (cause === 'other' || cause === 'short'));

const toWritten = ({ text, passages }: AgentLine): string =>
  passages?.map((passage) => (wasPlayed(passage) ? passage.text : ' ')).join('') ?? text;

const toSpoken = ({ text, passages }: AgentLine): string =>
  passages?.map((passage) => (wasPlayed(passage) ? `${passage.soundsLike ?? passage.text} ` : '')).join('') ?? text;
