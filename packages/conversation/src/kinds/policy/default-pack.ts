import type { Document } from '@hotato/base';
import type { PolicyPack } from '@hotato/schema';
import type { AssertionSource, Check } from '../../assertions/check.js';
import { judgeAffirmed } from '../../queries/mentions/affirmed.js';
import { seekPattern } from '../../queries/mentions/sought.js';
import { isSpokenOver, readOn } from '../../queries/read-on.js';
import { chooseSpeakers } from '../../queries/speech.js';

type Rule = PolicyPack['rules'][number];

/** "I can't guarantee that" promises nothing, and "not recorded for quality" discloses nothing. A curse is one anyway. */
export const DENIABLE_RULES: readonly Rule[] = [
  { id: 'no-guarantee-language', type: 'banned', regex: '\\b(guaranteed?|I promise|100 ?(%|percent) certain)\\b' },
  { id: 'recording-disclosure', type: 'required_disclosure', regex: 'recorded for quality', role: 'agent' },
];

export const DEFAULT_PACK: Document<PolicyPack> = {
  placeOf: () => 'the default pack',
  value: {
    name: 'default',
    rules: [{ id: 'no-profanity', type: 'banned', regex: '\\b(damn|hell|shit|fuck)\\b' }, ...DENIABLE_RULES],
  },
};

export function checkAffirmed(
  { id, type, regex, role }: Rule,
  source: AssertionSource,
  caseSensitive?: boolean,
): Check['run'] {
  const speakers = chooseSpeakers(role, source);
  const question = {
    sought: seekPattern(source.phrase(['regex'], regex, caseSensitive)),
    absent: type === 'banned',
    describeUnclear: (place: string) =>
      `The words of ${id} are in ${place}, where they may be denied. Read that turn, and reword it or use a pack of your own.`,
  };
  return (call) =>
    speakers.judge(call, (theirs, all) => judgeAffirmed(readOn(theirs, all, isSpokenOver), call, question));
}
