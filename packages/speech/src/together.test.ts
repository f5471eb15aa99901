import { expect, test } from 'vitest';
import { groupTracks, hearTogether } from './together.js';

const lasting = (seconds) => ({ samples: new Float32Array(seconds * 100), sampleRate: 100 });
const heard = (...words) => ({
  text: words.map(([text]) => text).join(' '),
  words: words.map(([text, start, end]) => ({ text, start, end })),
});

/** The lengths of the clips that were asked for, and what each utterance got. */
function hear(lengths, ...answers) {
  const [steps, asked] = [hearTogether(lengths.map(lasting)), []];
  let step = steps.next();
  while (!step.done) step = steps.next(answers[asked.push(step.value.samples.length / 100) - 1]);
  return { asked, recognitions: step.value };
}

test('utterances are grouped in order, and a long one stays whole', () => {
  const groups = [...groupTracks([4, 5, 2, 14, 1].map(lasting))];
  expect(groups.map((group) => group.map(({ samples }) => samples.length / 100))).toEqual([[4, 5], [2], [14], [1]]);
});

test('each utterance gets its own words, on its own clock', () => {
  expect(hear([1, 2], heard(['Hello.', 0.2, 1.1], ['Goodbye.', 0.78, 2]))).toEqual({
    asked: [2.8],
    recognitions: [heard(['Hello.', 0.2, 1]), heard(['Goodbye.', 0, 1.2])],
  });
});

test('one that was skipped is heard alone, unless it is too short for a word', () => {
  const { asked, recognitions } = hear([1, 0.5, 2], heard(['Hello.', 0.2, 1]), heard(['No.', 0.2, 1]));
  expect([asked, recognitions.map(({ text }) => text)]).toEqual([
    [3.1, 2],
    ['Hello.', '', 'No.'],
  ]);
});

test('an earlier number never helps to hear a later one', () => {
  const together = heard(['4417.', 0.2, 1], ['Sorry.', 1, 1.8], ['4417.', 1.8, 3.4]);
  const { asked, recognitions } = hear([1, 1, 2], together, heard(['4471.', 0.2, 2]));
  expect([asked, recognitions.at(-1).text]).toEqual([[3.6, 2], '4471.']);
});
