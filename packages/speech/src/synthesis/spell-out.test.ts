import fc from 'fast-check';
import { expect, test } from 'vitest';
import { spellOut } from './spell-out.js';

test.each([
  ['No, 4471!', 'No, four four seven one!'],
  ['815 boxes for room 101', 'eight hundred fifteen boxes for room one zero one'],
  ['1500 points, 2000, 007, 15%', 'one thousand five hundred points, two thousand, zero zero seven, fifteen percent'],
  ['$134.50 or $1', 'one hundred thirty four dollars and fifty cents or one dollar'],
  ['£1,200, €0.05, $2.5 million', 'one thousand two hundred pounds, five cents, two point five million dollars'],
  ['2026-03-14', 'March fourteenth, twenty twenty six'],
  ['3/4/2009 and 25/12/1999', 'March fourth, two thousand nine and December twenty fifth, nineteen ninety nine'],
  ['Jan. 5, 2025', 'January fifth, twenty twenty five'],
  ['the card ending in 2026', 'the card ending in two zero two six'],
  ['9:45 a.m., 10pm or 17:05', 'nine forty five A.M. ten P.M. or seventeen oh five'],
  ['(715) 139-0767', 'seven one five, one three nine, zero seven six seven'],
  ['AB1234', 'AB one two three four'],
  ['3-5 days at -4.5°', 'three to five days at minus four point five degrees'],
  ['Zoë’s café, Straße', "Zoe's cafe, Strasse"],
  ['**Done** 👍🏽\n- jo@example.com', 'Done, jo at example dot com'],
  ['😀 …', ''],
])('%j is read as %j', (text, spoken) => {
  expect(spellOut(text)).toBe(spoken);
});

test('any Latin text becomes words and marks, and no number is lost', () => {
  const piece = fc.constantFrom(...'0 1 7 12 2026 $ £ . , : - / % # ( ) am th May in order é 😀'.split(' '), ' ');
  const isSpeakable = fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
    const spoken = spellOut(pieces.join(''));
    expect(spoken).toMatch(/^[a-z'.,;:?! ]*$/i);
    expect(spoken).not.toContain('undefined');
    if (pieces.includes('7')) expect(spoken).toMatch(/seven|July/);
  });
  fc.assert(isSpeakable, { seed: 1, numRuns: 2000 });
});

test('another script is refused, and not passed over in silence', () => {
  expect(() => spellOut('Здравствуйте')).toThrowErrorMatchingInlineSnapshot(
    `[HotatoError: The built-in voices speak English only, and this text is in another script. Give its "language" in the speech options, or a voice of your own.]`,
  );
});
