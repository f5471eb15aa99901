import { hideAddresses } from '@hotato/base';
import type { TraceSpan } from '@hotato/core';
import type { HttpResultFields } from '@hotato/schema';
import { decided, type Kind } from '../assertions/check.js';
import { phrased, show, showPattern, times } from '../assertions/wording.js';
import { coerceToNumber, coerceToText } from '../evidence/coerce.js';
import { citing, describeNone, select, spanCheck } from '../queries/spans.js';
import { describeMismatch, findValueMismatch, nameMismatch } from '../queries/values.js';

const EXCHANGES = { span_type: 'http_exchange' };

export const httpResult: Kind<HttpResultFields> = ({ method, url_matches, status, response_subset }, source) => {
  const pattern = url_matches === undefined ? undefined : source.pattern(['url_matches'], url_matches, true);
  const statuses = status === undefined ? undefined : [status].flat();
  const describeFault = ({ payload }: TraceSpan, isGist = false): string | undefined => {
    if (payload.error && (payload.status_code ?? null) === null)
      return isGist ? 'it failed' : `it failed with ${hideAddresses(show(payload.error))}`;
    if (statuses && !statuses.includes(coerceToNumber(payload.status_code)))
      return `its status is ${isGist ? 'another' : show(payload.status_code)}`;
    const mismatch = response_subset && findValueMismatch(response_subset, payload.response);
    return mismatch && (isGist ? nameMismatch : describeMismatch)(mismatch, 'the response');
  };
  const expected = phrased(
    `a ${method ? `${method.toUpperCase()} ` : ''}request`,
    url_matches && `to ${showPattern(url_matches)}`,
    statuses ? `gets status ${statuses.join(' or ')}` : 'is made',
    response_subset && `with the response ${show(response_subset)}`,
  );
  return spanCheck(expected, (spans) => {
    const exchanges = select(spans, EXCHANGES);
    if (exchanges.length === 0) return decided(false, describeNone(spans, EXCHANGES));
    const urls = pattern?.search(exchanges.map(({ payload }) => coerceToText(payload.url ?? '')));
    const requests = exchanges.filter(
      ({ payload }, index) =>
        (!urls || urls[index]) && (!method || coerceToText(payload.method).toUpperCase() === method.toUpperCase()),
    );
    const matching = requests.filter((request) => !describeFault(request));
    if (matching.length > 0) return decided(true, 'It was.', { ...citing(matching), isProven: true });
    const last = requests.at(-1);
    // A URL is never shown: its query may hold a key.
    if (!last) return decided(false, 'No request has that method and URL.', citing(exchanges));
    const made = `It was made ${times(requests.length)}`;
    return decided(false, `${made}, but ${describeFault(last)}.`, {
      ...citing([last]),
      gist: `${made}, but ${describeFault(last, true)}.`,
    });
  });
};
