import type { TraceSpan } from '@hotato/core';
import type { TerminationFields } from '@hotato/schema';
import { decided, inconclusive, type Kind } from '../assertions/check.js';
import { phrased, show } from '../assertions/wording.js';
import { coerceToText } from '../evidence/coerce.js';
import { findRole } from '../evidence/roles.js';
import { TERMINATIONS } from '../evidence/spans.js';
import { citing, eventCheck, spanCheck } from '../queries/spans.js';
import { isSpeltAlike } from '../queries/unread-spans.js';

const UNSTATED = 'The trace does not say why, or by whom, the call was ended. Record both in a termination span.';

const toParty = (name: unknown): unknown => (typeof name === 'string' && findRole(name)) || name;

const describe = (reason: unknown, by: unknown): string =>
  phrased(by !== undefined && `by ${show(by)}`, reason !== undefined && `for the reason ${show(reason)}`);

export const termination: Kind<TerminationFields> = ({ reason, by, absent = false }) => {
  const comparisons = ({ payload }: TraceSpan): (boolean | undefined)[] =>
    [
      [reason, payload.reason],
      [toParty(by), toParty(payload.by)],
    ].map(([wanted, seen]) => wanted === undefined || ((seen ?? null) === null ? undefined : wanted === seen));

  return (absent ? eventCheck : spanCheck)(
    phrased('the call is', absent && 'not', 'ended', describe(reason, by)),
    (spans) => {
      if (absent && spans.length === 0)
        return inconclusive('The trace records no end of the call. Record a termination span.');
      const endings = spans.filter(({ type }) => TERMINATIONS.includes(type));
      const matching = endings.filter((span) => comparisons(span).every(Boolean));
      const possibly = endings.filter((span) => !comparisons(span).includes(false));
      if (matching.length === 0 && possibly.length > 0)
        return absent ? inconclusive(UNSTATED, citing(possibly)) : decided(false, UNSTATED, citing(possibly));
      const alike = endings.filter(
        ({ payload }) => reason && payload.reason !== reason && isSpeltAlike(coerceToText(payload.reason), reason),
      );
      if (absent && matching.length === 0 && alike.length > 0)
        return inconclusive(
          'The call ended for that "reason" in another spelling. Write it as the trace does.',
          citing(alike),
        );
      const shown = matching[0] ?? endings.at(-1);
      if (!shown) return decided(absent, 'The trace records no end of the call.');
      const seen = phrased('It was ended', describe(shown.payload.reason, shown.payload.by));
      return decided(matching.length > 0 !== absent, `${seen}.`, {
        ...citing([shown]),
        isProven: true,
        gist: `It was ended${matching.length > 0 ? '' : ' in another way'}.`,
      });
    },
    reason === undefined ? ['termination'] : undefined,
  );
};
