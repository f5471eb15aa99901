import fc from 'fast-check';
import { expect, test } from 'vitest';
import { maskTranscript } from './masked.js';

const said = (role) => (text) => ({ speaker: role, role, text });
const [caller, agent] = ['caller', 'agent'].map(said);
const shown = (...transcript) => maskTranscript(transcript).map(({ text }) => text);

test.each([
  'four one five five five five oh one three two',
  '4242 4242 4242 4242',
  'maria dot lopez at example dot com',
])('%s is masked however it is cut into segments and acknowledged', (secret) => {
  const words = secret.split(' ');
  const breaks = fc.array(fc.constantFrom('none', 'segment', 'aside'), {
    minLength: words.length,
    maxLength: words.length,
  });
  const isMasked = fc.property(breaks, (after) => {
    const transcript = [caller('It is')];
    words.forEach((word, at) => {
      if (after[at] === 'aside') transcript.push(agent('Okay.'));
      transcript.push(caller(after[at] === 'none' ? `${transcript.pop().text} ${word}` : word));
    });
    const lines = maskTranscript(transcript);
    for (const { text, holdsPersonalData } of lines) {
      expect(text).toMatch(/^(It is|Okay\.|(It is )?\[redacted])$/);
      expect(holdsPersonalData).toBe(text.includes('['));
    }
  });
  fc.assert(isMasked, { seed: 1, numRuns: 60 });
});

test('a number is masked when the listener repeats each group', () => {
  const groups = ['4242', '4242', '4242', '4242'].flatMap((group) => [caller(group), agent(`${group}, and then?`)]);
  expect(shown(...groups).join()).not.toMatch(/\d/);
});

test('an order number is masked too, but is no personal data, and other words stay', () => {
  expect(maskTranscript([caller('My order number is 55012345.'), agent('That is 34 dollars.')])).toMatchObject([
    { text: 'My order number is [redacted].', holdsPersonalData: false },
    { text: 'That is 34 dollars.' },
  ]);
});

test("a speaker's name may be personal data", () => {
  expect(maskTranscript([{ speaker: '+14155550132', role: null, text: 'Hi' }])[0].speaker).not.toMatch(/\d/);
});
