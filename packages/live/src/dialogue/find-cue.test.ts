import { resample } from '@hotato/core';
import { builtInRecogniser, builtInVoice } from '@hotato/speech';
import { expect, test } from 'vitest';
import { findPhraseEnd, weighPhraseEnd } from './find-cue.js';

const toWords = (text) => text.split(' ').map((word, at) => ({ text: word, start: at, end: at + 1 }));

test.for([
  ['I have order 4417, a kettle', '4417', 4],
  ['I have ordered for four, one seven here', '4417', 7],
  ['I have ordered for 417 here', 'order 4417', 5],
  ['Is there anything els?', 'anything else', 4],
  ['That is $42 in all', /\$\d+/g, 3],
  ['I have order 4471', '4417', undefined],
  ['I have order 4415', '4417', undefined],
  ['I have order 44172', '4417', undefined],
  ['I have order four four one seven', '441', undefined],
  ['It is 715-139-0768', '715 139 0767', undefined],
  ['That is fifteen dollars', '$50', undefined],
  ['That is fifty dollars', 'fifteen dollars', undefined],
  ['Is there anything wrong?', 'anything else', undefined],
])('in "%s", %s ends at word %s', ([text, phrase, end]) => expect(findPhraseEnd(toWords(text), phrase)).toBe(end));

test('a number that was misheard on a telephone line is still found by weighing, and its neighbour is not', async () => {
  const track = resample(await builtInVoice('awb').speak('I have order 2376 here, and I will refund it.'), 8000);
  const words = toWords('I have ordered to pray seven-six here, and I will refund it.');
  const weigh = (readings) => builtInRecogniser().weigh(track, readings);
  expect(findPhraseEnd(words, '2376')).toBeUndefined();
  expect([await weighPhraseEnd(words, '2376', weigh), await weighPhraseEnd(words, '2379', weigh)]).toEqual([
    6,
    undefined,
  ]);
});
