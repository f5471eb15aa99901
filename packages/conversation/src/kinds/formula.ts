import type { FormulaFields } from '@hotato/schema';
import { decided, inconclusive, type Kind } from '../assertions/check.js';
import { parseExpression } from '../assertions/expression.js';
import { listed } from '../assertions/wording.js';

export const formula: Kind<FormulaFields> = ({ expr }, source) => {
  const { ids, isTrue } = parseExpression(expr, (cause) => source.fault(['expr'], `the formula ${cause}`));
  return {
    expected: expr.trim(),
    inputs: ids,
    run(_, { statusOf }) {
      const unknown = ids.filter((id) => statusOf(id) === 'INCONCLUSIVE');
      if (unknown.length > 0) return inconclusive(`It depends on ${listed(unknown)}, which gave no verdict.`);
      const inputs = ids.map((id) => `${id} ${statusOf(id) === 'PASS' ? 'passed' : 'failed'}`);
      return decided(
        isTrue((id) => statusOf(id) === 'PASS'),
        `${listed(inputs)}.`,
      );
    },
  };
};
