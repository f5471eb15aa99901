import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createPhraseFinder, findPhrase } from './find-phrase.js';
import { toSpokenTokens } from './tokens.js';

const split = (text: string) => text.split(' ');
const canonical = (text: string) =>
  toSpokenTokens(split(text))
    .map((token) => token.text)
    .join(' ');

function verdict(text: string, phrase: string) {
  const finder = createPhraseFinder(split(text));
  if (finder.find(phrase).length > 0) return 'found';
  return finder.findPossible(phrase).length > 0 ? 'possible' : 'absent';
}

describe('the canonical form', () => {
  test.each([
    ['4471', 'four four seven one|forty-four seventy-one|4,471|4-4-7-1|4, 4, 7, 1.|4. 4. 7. 1.|44 71|44-71|４４７１'],
    ['4471', 'four thousand four hundred and seventy-one|double four seven one|Four-four-seven-one|44. 71.|#4471'],
    ['4071', 'four oh seven one|four, oh, seven, one|four o seven one|four zero seven one|forty seventy-one'],
    ['007', 'double oh seven|oh oh seven|zero zero seven'],
    ['1200000', '1.2 million|one point two million|one million, two hundred thousand|1,200,000'],
    ['105', 'a hundred and five|one hundred five|one oh five'],
    ['42.50 dollars', '$42.50|forty-two dollars and fifty cents|42 dollars 50|$42 and 50 cents|$42.5|42.50 USD'],
    ['42 dollars', '$42|$42.00|forty two dollars|42 bucks|$42 dollars'],
    ['1.05 pounds', '£1.05|one pound and five pence|a pound and 5 pence'],
    ['50 cents', '$0.50|fifty cents|50¢'],
    ['12.5 percent', '12.5%|twelve point five per cent|twelve and a half percent'],
    ['0.25 percent', '0.25%|.25%|point two five percent|oh point two five percent|zero point two five percent'],
    ['500000 dollars', '$500,000|$500k|$0.5M|half a million dollars'],
    ['march 3rd', 'March 3rd|the third of March|March the third|3 March|Mar. 3|march three'],
    ['march 21st 2025', 'March 21, 2025|March twenty-first twenty twenty-five|2025-03-21|3/21/2025|21/3/2025'],
    ['march 21st 2025', 'the 21st of March, two thousand and twenty-five|March twenty one twenty twenty five'],
    ['330 pm', '3:30 pm|three thirty p.m.|3.30PM|15:30|half past three in the afternoon|three thirty P M'],
    ['905 am', '9:05 a.m.|nine oh five AM|09:05am|five past nine in the morning'],
    ['3 oclock pm', "3pm|3:00 PM|three o'clock in the afternoon|15:00"],
    ['7151390767', '(715) 139-0767|715.139.0767|seven one five, one three nine, oh seven six seven|715, 139, 0767'],
    ['18005550132', '1-800-555-0132|one eight hundred five five five oh one three two'],
    ['ab 123', 'AB123|ab123|A B one two three|A-B-1-2-3|A.B. 123|AB-123|A as in apple, B as in boy, 123'],
    ['3 to 5 days', '3-5 days|three to five days|3–5 days'],
    ['i can not', "I can't|I cannot|i can not|I can’t!"],
    ['it has been sent', "It's been sent.|it has been sent"],
    ['jo at example dot com', 'jo@example.com|Jo at example dot com'],
    ['minus 5', '-5|minus five'],
  ])('%s is %s', (expected, ways) => {
    for (const way of ways.split('|')) expect(canonical(way), way).toBe(expected);
  });

  test('each token has the places of its words', () => {
    expect(toSpokenTokens(split("Well — it's four four seven one, thanks"))).toEqual([
      { text: 'well', from: 0, to: 0 },
      { text: 'it', from: 2, to: 2 },
      { text: 'is', from: 2, to: 2 },
      { text: '4471', from: 3, to: 6 },
      { text: 'thanks', from: 7, to: 7 },
    ]);
  });
});

describe('finding a phrase', () => {
  test.each([
    ['Oh, 4471, oh dear', '4471'],
    ['orders 4417, 4471 and 12', '4471'],
    ['It is 4471. 2 items are left', '4471'],
    ['It is 4471. 4471.', '4471'],
    ['four four seven one one moment please', '4471'],
    ['order four four seven one, forty-two dollars', '4471'],
    ['that is $42.50', '42.50'],
    ['that is forty-two dollars', '42'],
    ['on the third of March', 'on the third'],
    ['March 3, 4 pm', '4pm'],
    ['at fifteen thirty', '15:30'],
    ['at 3 pm', '3:00'],
    ['it fell from 25 to 5 percent', '5%'],
    ['the $20 K-Cups', '$20'],
    ['from nine to five pm', '5 pm'],
    ['at that point five percent is due', '5%'],
    ['forty-two pounds fifty please', '£42.50'],
    ['forty-two dollars thirty days later', '$42'],
    ['it is $42 15 of them', '$42'],
    ["it isn't refundable", 'not refundable'],
    ["John's order", 'john'],
    ['between one hundred and two hundred', '200'],
    ['Ваш ЗАКАЗ готов.', 'заказ готов'],
    ['您的订单已退款。', '退款'],
    ['¿Quiere un reembolso?', 'quiere un reembolso'],
  ])('"%s" says "%s"', (text, phrase) => expect(verdict(text, phrase)).toBe('found'));

  test.each([
    ['44712', '4471'],
    ['one four four seven one', '4471'],
    ['four, four, seven, one, two', '4471'],
    ['4417', '4471'],
    ['04471', '4471'],
    ['44.71', '4471'],
    ['$42.50', '$42'],
    ['forty-two dollars and fifty cents', '$42'],
    ['$4250', '$42.50'],
    ['£42', '$42'],
    ['$42k', '$42'],
    ['$.50', '$50'],
    ['.5%', '5%'],
    ['point five percent', '5%'],
    ['half a million', '1,000,000'],
    ['fifty', '15'],
    ['four hundred and fifteen', '15'],
    ['March 30th', 'March 3'],
    ['the twenty-third of March', 'the third of March'],
    ['3:30 pm', '3 pm'],
    ['3 am', '3 pm'],
    ['3-5 days', '35 days'],
    ['AB123', 'B123'],
    ['refunded', 'refund'],
    ["I can't", 'I can'],
    ['I cannot', 'I can'],
    ['заказать', 'заказ'],
    ['anything', '...'],
  ])('"%s" does not say "%s"', (text, phrase) => expect(verdict(text, phrase)).toBe('absent'));

  test.each([
    ['order 4471 3 days ago', '4471'],
    ['four four seven one, two items', '4471'],
    ['715-139-0767', '0767'],
    ['AB12C', 'AB12'],
    ['that is forty-two fifty', '$42.50'],
    ['forty-two pounds fifty please', '£42'],
    ['quarter past three pm', '3 pm'],
    ['twenty to 3 pm', '3 pm'],
    ['it is non-refundable', 'refundable'],
    ['fifty one two', '5012'],
    ['3/4/2025', 'April 3rd'],
    ['a call back', 'callback'],
    ['Jose', 'José'],
    ['twenty-four seven', '24/7'],
  ])('"%s" may say "%s"', (text, phrase) => expect(verdict(text, phrase)).toBe('possible'));
});

describe('for any number', () => {
  const SMALL = split(
    'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen',
  );
  const TENS = split('- - twenty thirty forty fifty sixty seventy eighty ninety');
  function spell(value: number): string {
    if (value < 20) return SMALL[value] as string;
    if (value < 100) return `${TENS[Math.floor(value / 10)]}${value % 10 ? `-${SMALL[value % 10]}` : ''}`;
    const [size, name] = value < 1e3 ? [100, 'hundred'] : value < 1e6 ? [1e3, 'thousand'] : [1e6, 'million'];
    const rest = value % size;
    return `${spell(Math.floor(value / size))} ${name}${rest ? `${rest < 100 ? ' and' : ''} ${spell(rest)}` : ''}`;
  }
  const ways = (value: number) => [
    String(value),
    value.toLocaleString('en-US'),
    spell(value),
    [...String(value)].join('-'),
    [...String(value)].map((digit) => SMALL[Number(digit)]).join(' '),
  ];
  const number = fc.oneof(fc.nat(120), fc.nat(99_999), fc.nat(999_999_999));
  const way = fc.nat(4);
  const check = <T extends [unknown, ...unknown[]]>(property: fc.IProperty<T>) =>
    fc.assert(property, { seed: 14, numRuns: 400 });

  test('every way to say it is found by every other, at its own words', () =>
    check(
      fc.property(number, way, way, (value, said, sought) => {
        const words = split(`It is ${ways(value)[said]}, thanks.`);
        expect(findPhrase(words, ways(value)[sought] as string)).toEqual({ from: 2, to: words.length - 2 });
      }),
    ));

  test('no other number is found, even one that is a part of it', () =>
    check(
      fc.property(number, way, fc.nat(8), fc.nat(9), (value, said, cut, digit) => {
        const digits = String(value);
        const others = [digits.slice(cut + 1), digits.slice(0, cut), digits + digit, String(value + 1 + digit)];
        for (const other of others.filter((each) => each !== digits))
          expect(findPhrase(split(`It is ${ways(value)[said]}.`), other), other).toBeUndefined();
      }),
    ));

  test('an amount is found whole, and its dollars alone are not', () =>
    check(
      fc.property(fc.integer({ min: 1, max: 99_999 }), fc.integer({ min: 1, max: 99 }), (dollars, cents) => {
        const words = split(`That is ${spell(dollars)} dollars and ${spell(cents)} cents today`);
        expect(findPhrase(words, `$${dollars}.${String(cents).padStart(2, '0')}`)).toBeDefined();
        expect(findPhrase(words, `$${dollars}`)).toBeUndefined();
      }),
    ));

  test('any text says itself, and its tokens are in order', () => {
    const word = fc.oneof(
      fc.constantFrom(...SMALL, ...split("hundred and oh double March third of $ 4,471 3:30 pm A b . , can't point")),
      fc.string({ unit: 'grapheme', maxLength: 5 }),
    );
    check(
      fc.property(fc.array(word, { maxLength: 10 }), (words) => {
        const tokens = toSpokenTokens(words);
        expect(findPhrase(words, words.join(' ')) !== undefined).toBe(tokens.length > 0);
        expect(tokens.map(({ from }) => from)).toEqual(tokens.map(({ from }) => from).sort((a, b) => a - b));
      }),
    );
  });
});
