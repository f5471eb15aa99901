import type { OrderFields } from '@hotato/schema';
import { type AssertionSource, type Check, decided, type Sighting } from '../../assertions/check.js';
import { showPattern } from '../../assertions/wording.js';
import { cannotTell, type Occurrence, searchMentions } from '../../queries/mentions/search.js';
import { seekPattern, seekWithMaybe } from '../../queries/mentions/sought.js';
import { isSpokenOver, readOn } from '../../queries/read-on.js';
import { chooseSpeakers, describeMention } from '../../queries/speech.js';

const STEPS = ['before', 'answer', 'after'] as const;

type Fields = OrderFields & { readonly answer: string };
type Said = Occurrence & { readonly step: (typeof STEPS)[number] };

/** An `order` whose earlier phrase is a question: the later one must wait until another speaker has answered it. */
export function checkAnswered(fields: Fields, source: AssertionSource): Check {
  if (fields.role === undefined)
    throw source.fault(['answer'], 'it needs a "role", to tell who asks from who answers.');
  const speakers = chooseSpeakers(fields.role, source);
  const steps = STEPS.map((step) => ({
    step,
    sought:
      step === 'after'
        ? seekWithMaybe(step, fields, source)
        : seekPattern(source.phrase([step], fields[step], fields.case_sensitive)),
  }));
  const [before, answer, after] = STEPS.map((step) => showPattern(fields[step]));
  return {
    expected: `${speakers.words} says ${before} and hears ${answer} before any ${after} (whether the answer is right is not checked)`,
    run: (call) =>
      speakers.judge(call, (given, all) => {
        const theirs = readOn(given, all, isSpokenOver);
        const others = all.filter(({ parts }) => !speakers.includes(parts[0].segment));
        const possible = steps
          .flatMap(({ step, sought }) =>
            [...searchMentions(step === 'answer' ? others : theirs, sought, call, { wantsAll: true })].map(
              (occurrence): Said => ({ ...occurrence, step }),
            ),
          )
          .sort((a, b) => a.turn - b.turn || a.position - b.position);
        const found = follow(
          possible.filter(({ uncertainty }) => !uncertainty),
          fields,
        );
        // What may be misheard decides nothing, so each step's doubtful places are tried too.
        const doubt = STEPS.map((step) => possible.filter((each) => !each.uncertainty || each.step === step))
          .find((said) => follow(said, fields).status !== found.status)
          ?.find(({ uncertainty }) => uncertainty);
        return doubt ? cannotTell(doubt) : found;
      }),
  };
}

function follow(said: readonly Said[], { after }: Fields): Sighting {
  let question: Said | undefined;
  let isAnswered = false;
  for (const each of said) {
    if (each.step === 'before') [question, isAnswered] = [each, false];
    else if (each.step === 'answer') isAnswered = question !== undefined;
    else if (!isAnswered) {
      const cause = question
        ? `while ${describeMention(question)} still awaits an answer`
        : 'and nothing was asked before it';
      const place = `is said in ${describeMention(each)}, ${cause}.`;
      return decided(false, `${showPattern(after)} ${place}`, {
        at: each.segment.start,
        gist: `The later phrase ${place}`,
      });
    }
  }
  return said.some(({ step }) => step === 'after')
    ? decided(true, 'The question was answered first. Words cannot show that the answer was right.')
    : decided(true, `${showPattern(after)} is never said.`, { gist: 'The later phrase is never said.' });
}
