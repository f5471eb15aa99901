import { types } from 'node:util';
import { checkOptions, checkValue, PASS_RATE } from '@hotato/base';
import { showPhrase } from '@hotato/conversation';
import { matchAssertion } from './match-assertion.js';
import { type Matched, type MatcherContext, type PassRateOptions, refuseExtra, shownAs, writeHint } from './matcher.js';

/** Whose words `toHaveSaid` listens to, and when. */
export interface SaidOptions extends PassRateOptions {
  /** Only words that begin after this count: the last scripted interruption of a live call, or a time in seconds. */
  readonly after?: 'interrupt' | number;
  /** Only words that begin before this time count. */
  readonly before?: number;
  /** `agent`, which is the default, `caller`, or a speaker's name. */
  readonly role?: string;
}

const NAME = 'toHaveSaid';

const isTime = (value: unknown): boolean => Number.isFinite(value) && (value as number) >= 0;

export function toHaveSaid(
  this: MatcherContext,
  received: unknown,
  phrase: string | RegExp,
  options?: SaidOptions,
  ...extra: unknown[]
): Matched {
  refuseExtra(NAME, extra, `${NAME}(phrase, { after, role })`);
  checkValue(`The phrase of ${NAME}()`, phrase ?? null, {
    accepts: (value) => (typeof value === 'string' && value !== '') || types.isRegExp(value),
    wanted: "a string of words, such as '4471', or a RegExp",
  });
  checkOptions(`${NAME}()`, options ?? {}, {
    after: { accepts: (value) => value === 'interrupt' || isTime(value), wanted: "'interrupt', or a time in seconds" },
    before: { accepts: isTime, wanted: 'a time in seconds' },
    role: {
      accepts: (value) => typeof value === 'string' && value !== '',
      wanted: "'agent', 'caller' or a speaker's name",
    },
    passRate: PASS_RATE,
  });
  const { passRate, ...where } = options ?? {};
  const sought = typeof phrase === 'string' ? { text: phrase } : { regex: toPattern(phrase) };

  return matchAssertion(received, {
    matcher: NAME,
    hint: writeHint(this, NAME, [shownAs(showPhrase(sought)), options]),
    assertion: { kind: 'said', ...sought, ...where, absent: this.isNot || undefined },
    passRate,
  });
}

/** Assertions take Python's syntax, which names a group in another way. Speech has no case and no lines, so flags are moot. */
const toPattern = ({ source }: RegExp): string =>
  source.replace(/\\k<(\w+)>|\\.|(\(\?<)(?=\w+>)/g, (piece, name, opening) =>
    name ? `(?P=${name})` : opening ? '(?P<' : piece,
  );
