import type { PhraseFields } from '@hotato/schema';
import { decided, type Kind } from '../assertions/check.js';
import { phrased, showPattern } from '../assertions/wording.js';
import { judgeAffirmed } from '../queries/mentions/affirmed.js';
import { cannotTell, findBest, searchMentions } from '../queries/mentions/search.js';
import { seekWithMaybe } from '../queries/mentions/sought.js';
import { isSpokenOver, readOn } from '../queries/read-on.js';
import { chooseSpeakers, describeMention } from '../queries/speech.js';

const describeUnclear = (place: string): string =>
  `It is in ${place}, where it may be denied. Read that turn, and have the agent say it plainly.`;

export const phrase: Kind<PhraseFields> = (fields, source) => {
  const { regex, role, position = 'any', absent = false, affirmed = false } = fields;
  const sought = seekWithMaybe('regex', fields, source);
  const speakers = chooseSpeakers(role, source);
  const where = position !== 'any' && `in the ${position} utterance`;
  const says = absent
    ? role === undefined
      ? 'nobody says'
      : `${speakers.words} never says`
    : `${speakers.words} says`;
  return {
    expected: phrased(says, showPattern(regex), where),
    run: (call) =>
      speakers.judge(call, (theirs, all) => {
        const searched = { any: readOn(theirs, all, isSpokenOver), first: theirs.slice(0, 1), last: theirs.slice(-1) }[
          position
        ];
        if (affirmed) return judgeAffirmed(searched, call, { sought, absent, describeUnclear });
        const mention = findBest(searchMentions(searched, sought, call));
        if (mention?.uncertainty) return cannotTell(mention);
        if (mention)
          return decided(!absent, `It is said in ${describeMention(mention)}.`, {
            at: mention.segment.start,
            isProven: position !== 'first',
          });
        const [elsewhere] = where ? searchMentions(theirs, sought, {}) : [];
        return elsewhere && !elsewhere.uncertainty
          ? decided(absent, `It is said in ${describeMention(elsewhere)}, but not ${where}.`, {
              at: elsewhere.segment.start,
            })
          : decided(absent, 'It is never said.');
      }),
  };
};
