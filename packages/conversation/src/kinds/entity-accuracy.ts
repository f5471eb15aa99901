import type { EntityAccuracyFields } from '@hotato/schema';
import { decided, inconclusive, type Kind, type Observation } from '../assertions/check.js';
import { combine } from '../assertions/combine.js';
import { hiddenDifference, show } from '../assertions/wording.js';
import { citing, type Spans, select, spanCheck, unordered } from '../queries/spans.js';
import { valueAt } from '../queries/values.js';

export const entityAccuracy: Kind<EntityAccuracyFields> = ({ reference, require: needed = 'all', case_sensitive }) => {
  const asText = (value: unknown): string => {
    const text = (typeof value === 'object' ? JSON.stringify(value) : String(value)).normalize();
    return case_sensitive ? text : text.toLowerCase();
  };
  const compare = (calls: Spans, name: string, wanted: unknown): Observation => {
    const passing = calls.filter(({ payload }) => valueAt(payload.arguments, name) !== undefined);
    const last = passing.at(-1);
    if (!last) return decided(false, `${name} was passed to no tool.`);
    const unread = calls
      .slice(calls.indexOf(last))
      .find(({ payload }) => typeof payload.arguments === 'string' && payload.arguments.includes(name));
    if (unread)
      return inconclusive(
        `A later call has ${name} in arguments that are not JSON. Record them whole.`,
        citing([unread]),
      );
    const unrecorded = calls
      .slice(calls.indexOf(last))
      .find((call) => call.name === last.name && call.payload.arguments === undefined);
    if (unrecorded)
      return inconclusive(
        `A later call of ${last.name} has no arguments in the trace. Record them.`,
        citing([unrecorded]),
      );
    const value = valueAt(last.payload.arguments, name);
    const isRight = asText(value) === asText(wanted);
    const given = `${last.name ?? 'A tool'} was given`;
    const gist = `${given} ${isRight ? 'the right' : 'another'} ${name}.`;
    const seen = `${given} ${name} ${show(value, name)}${hiddenDifference(wanted, value, name)}.`;
    return unordered(passing) ?? decided(isRight, seen, { ...citing([last]), gist });
  };
  return spanCheck(`the tools are last given ${needed} of ${show(reference)}`, (spans) => {
    const calls = select(spans, {});
    return combine(
      needed,
      Object.entries(reference).map(([name, wanted]) => compare(calls, name, wanted)),
    );
  });
};
