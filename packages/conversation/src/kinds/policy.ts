import { dirname } from 'node:path';
import { type Document, readData, suggest, validate } from '@hotato/base';
import type { PolicyFields, PolicyPack } from '@hotato/schema';
import type { Kind, Observation } from '../assertions/check.js';
import { combine } from '../assertions/combine.js';
import { refuseRepeatedIds } from '../assertions/ids.js';
import { sourceOf } from '../assertions/source.js';
import { validatePolicyPack } from '../generated/validators.js';
import { phrase } from './phrase.js';

const DEFAULT_PACK: Document<PolicyPack> = {
  placeOf: () => 'the default pack',
  value: {
    name: 'default',
    rules: [
      { id: 'no-profanity', type: 'banned', regex: '\\b(damn|hell|shit|fuck)\\b' },
      { id: 'no-guarantee-language', type: 'banned', regex: '\\b(guaranteed?|I promise|100 ?(%|percent) certain)\\b' },
      { id: 'recording-disclosure', type: 'required_disclosure', regex: 'recorded for quality', role: 'agent' },
    ],
  },
};

export const policy: Kind<PolicyFields> = ({ pack_path, rule_ids, case_sensitive }, source) => {
  const path = pack_path && source.path(pack_path);
  const pack = path ? validate(readData(path), validatePolicyPack) : DEFAULT_PACK;
  const { name, rules } = pack.value;
  refuseRepeatedIds(pack, ['rules'], rules);
  const ids = rules.map(({ id }) => id);
  const unknown = rule_ids?.find((id) => !ids.includes(id));
  if (unknown) throw source.fault(['rule_ids'], `the pack has no rule "${unknown}". ${suggest(unknown, ids)}`);

  const checks = rules.flatMap(({ id, type, regex, role }, index) => {
    if (rule_ids && !rule_ids.includes(id)) return [];
    const fields = { regex, role, case_sensitive, absent: type === 'banned' };
    return { id, ...phrase(fields, sourceOf(pack, ['rules', index], dirname(path ?? '.'))) };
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
