import { ASCII } from './alphabet.js';
import { createTarget, type PatternTarget, writeLiteral, writeSet } from './characters.js';
import { mayBeEmpty } from './refuse-differences.js';
import { type Anchor, badPattern, type Flags, type Node, type RepeatNode, someNode } from './syntax.js';

interface Writer extends PatternTarget {
  atomicGroups: number;
}

/** The JavaScript expression that matches what the parsed pattern matches in Python, on text in this alphabet. */
export function translate(pattern: Node, alphabet: string): RegExp {
  // Node 20 has no flag for part of an expression, so a pattern that mixes the two kinds goes without.
  const ignoresCase = !someNode(pattern, rulesOutCaseFlag);
  return new RegExp(
    write(pattern, { ...createTarget(alphabet, ignoresCase), atomicGroups: 0 }),
    ignoresCase ? 'giu' : 'gu',
  );
}

const rulesOutCaseFlag = (node: Node): boolean => 'flags' in node && (!node.flags.ignoreCase || node.flags.ascii);

function write(node: Node, writer: Writer): string {
  switch (node.kind) {
    case 'literal':
      return writeLiteral(node.text, node.flags, writer);
    case 'set':
      return writeSet(node, writer);
    case 'any':
      return node.flags.dotAll ? '[\\s\\S]' : '[^\\n]';
    case 'anchor':
      return writeAnchor(node.anchor, node.flags, writer);
    case 'reference':
      if (node.flags.ignoreCase === writer.ignoresCase) return `\\k<g${node.group}>`;
      throw badPattern('refers back to a group while only part of it ignores case. Drop (?-i:...), (?i:...) or (?a).');
    case 'sequence':
      return node.parts.map((part) => write(part, writer)).join('');
    case 'choice':
      return `(?:${node.parts.map((part) => write(part, writer)).join('|')})`;
    case 'capture':
      return `(?<g${node.group}>${write(node.body, writer)})`;
    case 'look':
      return `(?${node.behind ? '<' : ''}${node.negated ? '!' : '='}${write(node.body, writer)})`;
    case 'atomic': {
      // The engine never backtracks into a lookahead.
      const name = `a${++writer.atomicGroups}`;
      return `(?=(?<${name}>${write(node.body, writer)}))\\k<${name}>`;
    }
    case 'repeat':
      return writeRepeat(node, writer);
  }
}

function writeRepeat({ body, min, max, lazy }: RepeatNode, writer: Writer): string {
  const written = write(body, writer);
  // JavaScript's ? turns down an empty match of its body, and Python's takes it.
  if (min === 0 && max === 1 && mayBeEmpty(body)) return lazy ? `(?:|${written})` : `(?:${written}|)`;
  return `(?:${written}){${min},${max === Infinity ? '' : max}}${lazy ? '?' : ''}`;
}

function writeAnchor(anchor: Anchor, flags: Flags, target: PatternTarget): string {
  switch (anchor) {
    case 'A':
      return '^';
    case 'Z':
      return '$';
    case '^':
      return flags.multiline ? '(?<=^|\\n)' : '^';
    case '$':
      return flags.multiline ? '(?=\\n|$)' : '(?=\\n?$)';
    default: {
      if (flags.ascii || target.alphabet === ASCII) return `\\${anchor}`;
      const word = `[${target.w}]`;
      const [afterWord, afterOther] = anchor === 'b' ? ['!', '='] : ['=', '!'];
      return `(?:(?<=${word})(?${afterWord}${word})|(?<!${word})(?${afterOther}${word}))`;
    }
  }
}
