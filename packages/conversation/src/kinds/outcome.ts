import type { OutcomeFields } from '@hotato/schema';
import { type AssertionSource, type Check, decided, type Kind } from '../assertions/check.js';
import { combine } from '../assertions/combine.js';
import { EVENT_FIELDS, findField, onMoments } from '../queries/timing.js';
import { phrase } from './phrase.js';
import { toolCall } from './tool-call.js';

export const outcome: Kind<OutcomeFields> = (fields, source) => {
  const [needed, conditions] =
    'all_of' in fields ? (['all', fields.all_of] as const) : (['any', fields.any_of] as const);
  const checks = conditions.map((condition, index): Check => {
    const within = source.below([`${needed}_of`, index]);
    if ('tool_called' in condition) return toolCall({ name: condition.tool_called }, within);
    if ('field_present' in condition) return fieldPresent(condition.field_present, within);
    return phrase({ regex: condition.phrase, role: condition.role, case_sensitive: fields.case_sensitive }, within);
  });
  return {
    expected: checks.map(({ expected }) => expected).join(needed === 'all' ? ', and ' : ', or '),
    run(call, surroundings) {
      const observations = checks.map(({ expected, run }, index) => {
        const found = run(call, surroundings);
        return found.status === 'FAIL'
          ? {
              ...found,
              seen: `Not met: ${expected}.`,
              gist: `Condition ${index + 1} is not met. ${found.gist ?? found.seen}`,
            }
          : found;
      });
      const found = combine(needed, observations);
      const tally = { met: observations.filter(({ status }) => status === 'PASS').length, of: observations.length };
      const sum = (rest: string): string =>
        `${tally.met} of ${tally.of} met.${found.status === 'PASS' ? '' : ` ${rest}`}`;
      return { ...found, tally, seen: sum(found.seen), gist: sum(found.gist ?? found.seen) };
    },
  };
};

function fieldPresent(field: string, source: AssertionSource): Check {
  const read = findField(EVENT_FIELDS, field, source, ['field_present']);
  return {
    expected: `${field} has a value`,
    run: (call) =>
      onMoments(call, (moments) => {
        const lacking = moments.find((moment) => (read(moment) ?? null) === null);
        return decided(!lacking, lacking ? 'It has none.' : 'It has one.', { at: lacking?.onsetSec });
      }),
  };
}
