import type { CountFields } from '@hotato/schema';
import { decided, type Kind } from '../assertions/check.js';
import { quantityOf } from '../assertions/quantity.js';
import { showPattern, times } from '../assertions/wording.js';
import { citing, eventCheck, nameOf, noneOf, select, spanCheck } from '../queries/spans.js';
import { spaced, speakersOf } from '../queries/speech.js';

export const count: Kind<CountFields> = (fields, source) => {
  const { words, fits, isSettled } = quantityOf(fields.count, source);
  if (fields.phrase === undefined) {
    return (fields.tool === undefined && fields.span_type !== 'tool_call' ? eventCheck : spanCheck)(
      `${nameOf(fields)} occurs ${words}`,
      (spans) => {
        const found = select(spans, fields);
        const seen = found.length > 0 ? `It occurs ${times(found.length)}.` : noneOf(spans, fields);
        return decided(fits(found.length), seen, { ...citing(found), isProven: isSettled(found.length) });
      },
      [fields.span_type],
    );
  }
  const pattern = source.phrase(['phrase'], fields.phrase, fields.case_sensitive);
  const speakers = speakersOf(fields.role, source);
  return {
    expected: `${speakers.words} says ${showPattern(fields.phrase)} ${words}`,
    run: (call) =>
      speakers.judge(call, (theirs) => {
        const segments = theirs.flatMap(({ parts }) => parts.map(({ segment }) => segment));
        const matches = pattern.search(segments.map(({ text }) => spaced(text)));
        const found = segments.filter((_, index) => matches[index]);
        const seen = found.length > 0 ? `It is said ${times(found.length)}.` : 'It is never said.';
        return decided(fits(found.length), seen, { at: found[0]?.start, isProven: isSettled(found.length) });
      }),
  };
};
