import { type Context, createContext, Script } from 'node:vm';
import { badPattern, type Node } from './syntax.js';

/** A search of this many steps takes some tens of milliseconds, so it needs no time limit. */
const HARMLESS_STEPS = 20_000_000;
const TIME_LIMIT_MS = 2000;
const CHARACTERS_PER_EXTRA_MS = 1000;

/** Upper bounds for one attempt at one place: the ways in which a node can match, and the steps to try them all. */
interface Cost {
  readonly ways: number;
  readonly steps: number;
}

function estimateCost(node: Node, length: number): Cost {
  switch (node.kind) {
    case 'sequence':
    case 'choice': {
      const inTurn = node.kind === 'sequence';
      let ways = inTurn ? 1 : 0;
      let steps = 1;
      for (const part of node.parts) {
        const cost = estimateCost(part, length);
        steps += inTurn ? ways * cost.steps : cost.steps;
        ways = inTurn ? ways * cost.ways : ways + cost.ways;
      }
      return { ways, steps };
    }
    case 'repeat': {
      const body = estimateCost(node.body, length);
      const rounds = Math.min(node.max, node.min + length);
      const paths = body.ways === 1 ? 1 : body.ways ** rounds;
      return { ways: (rounds - node.min + 1) * paths, steps: (rounds + 1) * paths * body.steps };
    }
    case 'capture':
      return estimateCost(node.body, length);
    case 'look':
    case 'atomic':
      return { ways: 1, steps: 2 * estimateCost(node.body, length).steps };
    default:
      return { ways: 1, steps: node.kind === 'reference' ? length + 1 : 1 };
  }
}

let sandbox: { readonly context: Context; readonly script: Script } | undefined;

/** Runs a search of `texts`, under a time limit unless it is sure to be quick: the limit costs a thread each time. */
export function searchWithinLimit<T>(pattern: Node, texts: readonly string[], search: () => T): T {
  const longest = texts.reduce((most, text) => Math.max(most, text.length), 0);
  const places = texts.reduce((sum, text) => sum + text.length + 1, 0);
  const { ways, steps } = estimateCost(pattern, longest);
  const timeout = TIME_LIMIT_MS + Math.floor(places / CHARACTERS_PER_EXTRA_MS);
  try {
    return places * (ways + steps) <= HARMLESS_STEPS ? search() : withTimeLimit(search, timeout);
  } catch (error) {
    // By name and code, since `instanceof` fails across realms.
    const { name, code } = error as NodeJS.ErrnoException;
    if (code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') {
      throw badPattern(
        `was still searching after ${Math.round(timeout / 1000)} s. Remove any repeat inside a repeat (write [\\w\\s]+ for (\\w+\\s?)+), bound each .* (as .{0,200}), and remove one at the start.`,
      );
    }
    if (name !== 'RangeError' && name !== 'SyntaxError') throw error;
    throw badPattern('is too much for the engine on this text. Split it into several checks, or bound its repeats.');
  }
}

function withTimeLimit<T>(search: () => T, timeout: number): T {
  sandbox ??= { context: createContext(), script: new Script('search()') };
  sandbox.context.search = search;
  try {
    return sandbox.script.runInContext(sandbox.context, { timeout });
  } finally {
    sandbox.context.search = undefined;
  }
}
