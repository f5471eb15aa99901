type Passed = (id: string) => boolean;

export interface BooleanExpression {
  readonly ids: readonly string[];
  isTrue(passed: Passed): boolean;
}

type Test = (passed: Passed) => boolean;
type Sum = (passed: Passed) => number;

const MAX_DEPTH = 50;
const TOKEN = /[<>=!]=|[<>()*+]|[^\s<>=!()*+]+|\S/gu;
const NUMBER = /^-?(\d+\.?\d*|\.\d+)$/;
const NOT_AN_ID = /^(and|or|not|-)$|^[<>=!()*+&|]/i;

const COMPARISONS: Readonly<Record<string, (sum: number, bound: number) => boolean>> = {
  '>=': (sum, bound) => sum >= bound,
  '>': (sum, bound) => sum > bound,
  '<=': (sum, bound) => sum <= bound,
  '<': (sum, bound) => sum < bound,
  '==': (sum, bound) => sum === bound,
  '!=': (sum, bound) => sum !== bound,
};

/**
 * expression = conjunction { "or" conjunction }
 * conjunction = factor { "and" factor }
 * factor = "not" factor | sum comparison number | "(" expression ")" | id
 * sum = term { ("+" | "-") term }, and term = [ number "*" ] ( id | "(" sum ")" )
 */
export function parseExpression(text: string, fault: (cause: string) => Error): BooleanExpression {
  const tokens: readonly string[] = text.match(TOKEN) ?? [];
  const ids = new Set<string>();
  let at = 0;

  const take = (token: string): boolean => tokens[at]?.toLowerCase() === token && ++at > 0;
  const unexpected = (wanted: string): Error =>
    fault(
      `${at < tokens.length ? `has "${tokens[at]}"` : 'ends'} where it needs ${wanted}. Write it like "a and not b", or "2*a + b >= 2".`,
    );
  const bracketed = <T>(depth: number, parse: (depth: number) => T): T => {
    const inner = parse(deeper(depth));
    if (!take(')')) throw unexpected('a closing bracket');
    return inner;
  };
  const deeper = (depth: number): number => {
    if (depth >= MAX_DEPTH) throw fault(`is nested more than ${MAX_DEPTH} levels deep. Split it into several.`);
    return depth + 1;
  };

  function id(): string {
    const token = tokens[at];
    if (token === undefined || NOT_AN_ID.test(token)) throw unexpected('an id');
    at += 1;
    ids.add(token);
    return token;
  }

  function number(): number {
    if (!NUMBER.test(tokens[at] ?? '')) throw unexpected('a number');
    return Number(tokens[at++]);
  }

  function term(depth: number): Sum {
    const isWeighted = tokens[at + 1] === '*' && NUMBER.test(tokens[at] ?? '');
    let weight = isWeighted ? number() : 1;
    if (isWeighted) take('*');
    const inner = take('(') ? bracketed(depth, sum) : id();
    if (take('*')) weight *= number();
    return (passed) => weight * (typeof inner === 'string' ? Number(passed(inner)) : inner(passed));
  }

  function sum(depth: number): Sum {
    const terms = [{ sign: 1, value: term(depth) }];
    while (take('+') || take('-')) terms.push({ sign: tokens[at - 1] === '+' ? 1 : -1, value: term(depth) });
    return (passed) => terms.reduce((total, { sign, value }) => total + sign * value(passed), 0);
  }

  /** Whether what follows the next id or bracket is arithmetic. */
  function startsSum(): boolean {
    let [end, open] = [at, 0];
    do open += Number(tokens[end] === '(') - Number(tokens[end] === ')');
    while (++end < tokens.length && open > 0);
    return /^([*+<>-]|[<>=!]=)$/.test(tokens[end] ?? '');
  }

  function factor(depth: number): Test {
    if (take('not')) {
      const inner = factor(deeper(depth));
      return (passed) => !inner(passed);
    }
    if (startsSum()) {
      const total = sum(depth);
      const compare = Object.hasOwn(COMPARISONS, tokens[at] ?? '') && COMPARISONS[tokens[at++] as string];
      if (!compare) throw unexpected('a comparison');
      const bound = number();
      // Rounded, so that 0.7*a + 0.1*b reaches 0.8.
      return (passed) => compare(Number(total(passed).toFixed(9)), bound);
    }
    if (take('(')) return bracketed(depth, expression);
    const name = id();
    return (passed) => passed(name);
  }

  function conjunction(depth: number): Test {
    const factors = [factor(depth)];
    while (take('and')) factors.push(factor(depth));
    return (passed) => factors.every((each) => each(passed));
  }

  function expression(depth: number): Test {
    const conjunctions = [conjunction(depth)];
    while (take('or')) conjunctions.push(conjunction(depth));
    return (passed) => conjunctions.some((each) => each(passed));
  }

  const isTrue = expression(0);
  if (at < tokens.length) throw unexpected('"and" or "or"');
  return { ids: [...ids], isTrue };
}
