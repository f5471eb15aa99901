import { dirname } from 'node:path';
import { readData, suggest, validate } from '@hotato/base';
import type { PolicyFields } from '@hotato/schema';
import type { Kind, Observation } from '../assertions/check.js';
import { combine } from '../assertions/combine.js';
import { createSource, refuseRepeatedIds } from '../assertions/source.js';
import { validatePolicyPack } from '../generated/validators.js';
import { phrase } from './phrase.js';
import { checkAffirmed, DEFAULT_PACK, DENIABLE_RULES } from './policy/default-pack.js';

export const policy: Kind<PolicyFields> = ({ pack_path, rule_ids, case_sensitive }, source) => {
  const path = pack_path && source.path(pack_path);
  const pack = path ? validate(readData(path), validatePolicyPack) : DEFAULT_PACK;
  const { name, rules } = pack.value;
  refuseRepeatedIds(pack, ['rules'], rules);
  const ids = rules.map(({ id }) => id);
  const unknown = rule_ids?.find((id) => !ids.includes(id));
  if (unknown) throw source.fault(['rule_ids'], `the pack has no rule "${unknown}". ${suggest(unknown, ids)}`);

  const checks = rules.flatMap((rule, index) => {
    const { id, type, regex, role } = rule;
    if (rule_ids && !rule_ids.includes(id)) return [];
    const written = createSource(pack, ['rules', index], dirname(path ?? '.'));
    const { expected, run } = phrase({ regex, role, case_sensitive, absent: type === 'banned' }, written);
    return { id, expected, run: DENIABLE_RULES.includes(rule) ? checkAffirmed(rule, written, case_sensitive) : run };
  });
  return {
    expected: `no rule of the ${name} pack is broken`,
    restsOn: path && rules,
    run(call, surroundings) {
      const found = combine(
        'all',
        checks.map(({ id, expected, run }): Observation => {
          const each = run(call, surroundings);
          return each.status === 'FAIL'
            ? { ...each, seen: `${id} is broken (${expected}). ${each.seen}`, gist: `${id} is broken. ${each.seen}` }
            : each;
        }),
      );
      return found.status === 'PASS' ? { status: 'PASS', seen: 'None is broken.' } : found;
    },
  };
};
