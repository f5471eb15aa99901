import {
  BOOLEAN,
  checkOptions,
  checkValue,
  HotatoError,
  OBJECT,
  PASS_RATE,
  TEXT,
  wholeNumberBetween,
} from '@hotato/base';
import { showMasked, toPlainData } from '@hotato/conversation';
import { matchAssertion } from './match-assertion.js';
import { type Matched, type MatcherContext, type PassRateOptions, refuseExtra, shownAs, writeHint } from './matcher.js';

/** Which calls of a tool `toHaveCalledTool` asks for. */
export interface ToolCallOptions extends PassRateOptions {
  /** Arguments that the call has, at any depth. It may have others too. */
  readonly args?: Readonly<Record<string, unknown>>;
  /** How often the tool is called, counting every call of it. With `args`, each of those calls must have them. */
  readonly times?: number;
  /** Lets it pass even if every call that matches failed. */
  readonly allowFailure?: boolean;
}

const NAME = 'toHaveCalledTool';

export function toHaveCalledTool(
  this: MatcherContext,
  received: unknown,
  name: string,
  options?: ToolCallOptions,
  ...extra: unknown[]
): Matched {
  refuseExtra(NAME, extra, `${NAME}(name, { args, times })`);
  checkValue(`The tool's name in ${NAME}()`, name, TEXT);
  checkOptions(`${NAME}()`, options ?? {}, {
    args: OBJECT,
    times: wholeNumberBetween(0, 1_000_000),
    allowFailure: BOOLEAN,
    passRate: PASS_RATE,
  });
  const { times, allowFailure = false, passRate } = options ?? {};
  if (this.isNot && times !== undefined) {
    throw new HotatoError(
      'usage_error',
      `.not.${NAME}() with "times" would pass on any other number of calls. Leave out "times" to forbid the call, or leave out .not and give the number that is right.`,
    );
  }
  // An argument that is undefined would be a condition that always holds.
  const args = options?.args && toPlainData(options.args, `"args" in ${NAME}()`, () => true);
  const demands = this.isNot ? { args_subset: args, absent: true } : describeCalls(args, times, allowFailure);
  return matchAssertion(received, {
    matcher: NAME,
    hint: writeHint(this, NAME, [name, args ? { ...options, args: shownAs(showMasked(args)) } : options]),
    assertion: { kind: 'tool_call', name, strict: true, ...demands },
    passRate,
  });
}

function describeCalls(args: unknown, times: number | undefined, allowFailure: boolean): object {
  if (times === 0) return { absent: true };
  const only = args !== undefined && times !== undefined;
  return { args_subset: args, count: times, only, without_failure: !allowFailure };
}
