import type { DtmfFields } from '@hotato/schema';
import { decided, inconclusive, type Kind } from '../assertions/check.js';
import { coerceToText } from '../evidence/coerce.js';
import { citing, eventCheck, select, spanCheck, unordered } from '../queries/spans.js';

/** Without the marks for pauses, which are no keys. */
const toKeys = (written: string): string => written.toUpperCase().replace(/[WP,;\s-]/g, '');

// No key is ever shown: callers key in PINs and card numbers.
export const dtmf: Kind<DtmfFields> = ({ digits = '', absent = false }) => {
  const wanted = toKeys(String(digits)) || String(digits).toUpperCase();
  const keys = wanted === '' ? 'keys' : 'the given keys';
  return (absent ? eventCheck : spanCheck)(
    `${keys} are ${absent ? 'never ' : ''}pressed`,
    (spans) => {
      const presses = select(spans, { span_type: 'dtmf' });
      if (presses.length === 0) return decided(absent, 'No key was pressed.');
      const groups = presses.map(({ payload }) =>
        toKeys(
          [payload.digits ?? payload.digit]
            .flat()
            .map((key) => coerceToText(key ?? ''))
            .join(''),
        ),
      );
      if (wanted !== '' && groups.includes(''))
        return inconclusive('A dtmf span does not say which keys were pressed. Record its "digits".', citing(presses));
      const found = groups.join('').includes(wanted);
      return (
        unordered(presses) ??
        decided(found !== absent, found ? 'They were pressed.' : 'Other keys were pressed.', {
          ...citing(presses),
          isProven: found,
        })
      );
    },
    ['dtmf'],
  );
};
