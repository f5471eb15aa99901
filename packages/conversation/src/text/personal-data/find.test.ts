import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DETECTORS, findPersonalData, redact } from '../index.js';

/** In these examples «» mark what must be found, and a question before ⇒ is the other party's. */
function read(example) {
  const [marked, context] = example.split(' ⇒ ').reverse();
  return { text: marked.replace(/[«»]/g, ''), context, values: marked.match(/(?<=«).*?(?=»)/g) };
}

const FOUND = {
  card_luhn: [
    '«4242424242424242»',
    'it is «5555-5555-5555-4444», thanks',
    '«3782 822463 10005»',
    '«4242<break time="1s"/>4242<break time="1s"/>4242 <break time="0.5s" /> 4242»',
    '«four two, fourteen zeros»',
    'your account number is «4242 4242 4242 4242» 09 28',
    '«4242. 4242. 4242. 4242».',
    '«4,242,424,242,424,242»',
    '«4242, um, 4242, and then 4242, uh, 4242»',
    '«4242 4242, sorry, the dog is barking, 4242 4242»',
    'the first four are «4242, the next four are 4242, then 4242, and the last four digits are 4242»',
    '«forty two forty two, forty-two forty-two, 42 42, four two 42»',
    '«four oh one two, double eight double eight, triple eight eight, eighteen eighty one»',
    '«five one oh five, one oh five one, oh five ten, fifty one hundred»',
    '«four thousand, zero five six six, five five six six, five five five six»',
    '«4242 4242 4242 4242» 09 28 123',
    '«4242 4242 4242 4242» 09/28',
    '«42424242424242420928»',
    'card 2 «4242 4242 4242 4242»',
    'that one «four two four two four two four two four two four two four two four two» eleven twenty nine',
    'order number 55012, «4242 4242 4242 4242»',
    'the reference is «4242424242424242»',
    '«４２４２ ４２４２ ４２４２ ４２４２»',
    '«٤٢٤٢ ٤٢٤٢ ٤٢٤٢ ٤٢٤٢»',
    '«4242\u00a04242\u200b4242–4242»',
    '卡号«4242424242424242»。',
    '«4242 4242 4242 4242». 20 dollars will be charged',
    'I charged $20,«4242 4242 4242 4242»',
  ],
  ssn: [
    '«219-09-9999»',
    '«219 09 9999»',
    '«219.09.9999»',
    '«219. 099. 999»',
    'your member ID is «219 09 9999»',
    '«219099999»',
    'SSN«219099999»',
    'your social security account number is «219099999»',
    '«219</say-as><break time="500ms"/><say-as interpret-as="digits">09<break/>9999»</say-as>',
    'my social is «219,099,999»',
    'order number «219-09-9999»',
    '«two one nine, oh nine, double nine double nine»',
    '«two nineteen. Oh nine. Ninety nine ninety nine».',
    '«two one nine dash zero nine dash nine nine nine nine»',
    '«two one nine zero nine nine nine nine nine» one moment please',
    '«one to three for five six seven ate nine»',
    'the social on the account is «219099999»',
    'my social is «two one nine fifty one two three four»',
    'my social starts «219, I believe it goes 09, and ends with 9999»',
    'What is your social? ⇒ «21, 90, 99, 99, 9»',
    'Your order number or your social, please. ⇒ «219099999»',
    'What is your order number? ⇒ I only have my social, «219099999»',
    '«219 09 9999» 415 555 0132',
    '«219099999» is my social',
  ],
  phone: [
    '(«415) 555-0132»',
    '«415.555.0132»',
    '«415, 5550132»',
    'to place an order, «415 555 0132»',
    '«4155550132»',
    '+«1.4155550132»',
    '«four fifteen, two thirty, ten fifteen»',
    '«1-800-555-0132»',
    '+«44 20 7946 0958»',
    'plus «four four, two oh, seven nine four six, oh nine five eight»',
    '«oh two oh seven nine four six oh nine five eight»',
    '«06 39 98 12 34»',
    '«555-0132»',
    'my number is «five five five, oh one three two»',
    '«one eight hundred five five five twelve thirty four»',
    '«four one five, triple five, one thousand»',
    '«four one five, double 5 5, 0132»',
    '«415, 555, 0132», 2 times',
    'the number on your account is «4155550132»',
    'I found your order under «4155550132»',
    'your order number is 88, and we will ring «415 555 0132»',
    'Order number 55012. «415 555 0132» is where we will text you',
    '«415-555-0132»x12',
    'my phone is «415 5:55 0132»',
    'What is the best number for you? ⇒ «555 0132»',
    '219-09-9999, «415 555 0132»',
    '4242 4242 4242 4242, «four one five five five five oh one three two»',
  ],
  email: [
    'write to «jo.ann+tag@mail.example.co.uk».',
    '«josé@exämple.de»',
    '«jo@corp.internal»',
    '«er@at.example»',
    'to=«dot%40example.com»&x',
    '«maria period lopez at example point com»',
    '«maria at example dot org»',
    '«Maria at Example.com»',
    '«maria dot lopez at example dot co dot uk» is mine',
    'it is «maria underscore lopez at big corp dot com» and so on',
    'it is «m a r i a at e x a m p l e dot c o m»',
    'it is «M-A-R-I-A, at, um, example, dot, com»',
    'it is «maria ninety two at g mail dot com»',
    '«maria. At example. Dot com».',
    '«maria at example dot. Org»',
    '«maria at gmail»',
    '«maria at example dotcom»',
    '«j as in juliet, o as in oscar, at example dot com»',
    'my email is «me at example dot com»',
    '«maria at the rate example dot in»',
    '«maria [at] example [dot] com»',
    '«maria @ example . com»',
    'email us at «support at example dot com»',
    'I sent the receipt to «maria at my-shop dot com»',
    'thanks for that «maria at example dot com»',
    'What is your email? ⇒ «shop at example dot photography»',
    '«maria＠example．com»',
  ],
};

const HARMLESS = [
  'your confirmation number is 4155550132',
  'Your order number? It is two one nine oh nine nine nine nine nine.',
  'order #219099999',
  'the tracking number for your order is 9400 1118 9922 3456 7890 12',
  'Thanks for your call, your ticket ID is 219099999',
  'the order numbers are 219099999 and 219099998',
  'What is your order number? ⇒ Sure, it is 219099999',
  '219099999 is your order number',
  'ORD-219099999 and 1Z4155550132',
  'order 112-4455667-1234567',
  '{"order_id":"219099999"}',
  'card 4242 4242 4242 4241',
  'the card ending in 4242, expiring 09/28',
  'the last four of your social are 9999',
  'that is $219,099,999.00, or 219,099,999 in all',
  'it costs 4155550132 dollars',
  'between 25000 and 30000',
  'plans of 250, 500, 1000',
  'from 500-1000',
  'I will call about 2023-2024, or 25000-30000',
  '19.99, 24.99, 129.99',
  'one thousand two hundred thirty four dollars and fifty six cents',
  'call us on 12/25/2025 at 10:30, or 2025-12-26 09:00-17:00',
  'I can call on twelve twenty five twenty twenty five',
  'I can call at nine fifteen, nine thirty, ten fifteen',
  'we have two thirty three thirty four thirty',
  'we have 230, 330, 430',
  'call between nine and five, Monday to Friday',
  'sizes 20, 30, 40, 50, 60',
  'in 2021, 2022, 2023, 2024',
  'Thanks for the call. It closed in 2023, 2024 was better',
  'one two three four five six seven eight nine ten',
  'press 1 for sales, 2 for billing, 3 for returns, 4 for hours, 5 for more',
  'San Francisco 94107-1234',
  'the router is at 192.168.10.100',
  'look at example dot com',
  'download forms at example dot com',
  'Your order, 219099999, has shipped',
  'we will call on March 15, 2026, 1030',
  'visit us at example.com',
  'you can track your order at example dot com',
  'reset your password at example dot com',
  'pay bills at www dot example dot com',
  'see prices at example dot com slash plans',
  'Can I get your email? ⇒ It is on file at example dot com',
  'meet Maria at five. It is on the dot',
  'be there, Maria, at five on the dot, ok',
  'we open Monday at nine point five',
  'prices peaked at that point in time',
  'sales stalled at some point in May',
  'three items @ 4.50',
  'I am 5 at heart',
];

describe.each(Object.entries(FOUND))('%s', (detector, examples) => {
  test.each(examples)('is found in %s', (example) => {
    const { text, context, values } = read(example);
    const found = findPersonalData(text, [detector], context);
    expect(found.map(({ start, end }) => text.slice(start, end))).toEqual(values);
    for (const value of values) expect(redact(text)).not.toContain(value);
  });
});

test.each(HARMLESS)('nothing is found in %s', (example) => {
  const { text, context } = read(example);
  expect(findPersonalData(text, DETECTORS, context)).toEqual([]);
});

test('each value is reported once, under its own detector, in order of place', () => {
  const text = 'jo@example.com, card 4242 4242 4242 4242, social 219-09-9999, phone 415 555 0132';
  expect(findPersonalData(text, DETECTORS).map(({ detector }) => detector)).toEqual([
    'email',
    'card_luhn',
    'ssn',
    'phone',
  ]);
});

test('redact masks a long number whatever it is called, and leaves dates, times and prices', () => {
  expect(redact('order 219099999 of 2025-12-26T10:30:00 for $1,234.50')).toBe(
    'order [redacted] of 2025-12-26T10:30:00 for $1,234.50',
  );
});

describe('however a number is read out', () => {
  const NAMES = 'zero one two three four five six seven eight nine'.split(' ');
  const digits = (length) => fc.array(fc.nat(9), { minLength: length, maxLength: length }).map((all) => all.join(''));
  const STYLES = [
    (group) => group,
    (group) => [...group].join(' '),
    (group) => [...group].map((digit) => NAMES[digit]).join(' '),
    (group) => [...group].map((digit) => (digit === '0' ? 'oh' : NAMES[digit])).join('-'),
    (group) => group.replace(/(\d)(\1)?/g, (_, digit, twice) => `${twice ? 'double ' : ''}${NAMES[digit]} `).trim(),
    (group) => group.replace(/\d/g, (digit) => String.fromCodePoint(0x966 + Number(digit))),
  ];
  const joint = fc.constantFrom(' ', ', ', '. ', ' - ', '-', ', um, ', ' and then ', '... ');
  const readOut = (numbers, sizes) =>
    fc.tuple(numbers, ...sizes.map(() => fc.tuple(fc.constantFrom(...STYLES), joint))).map(([number, ...ways]) => {
      const rest = [...number];
      return ways.map(([say, gap], at) => (at ? gap : '') + say(rest.splice(0, sizes[at]).join(''))).join('');
    });
  const withCheckDigit = (body) => {
    const sum = [...body].reduce(
      (all, digit, at) => all + (at % 2 ? +digit : [0, 2, 4, 6, 8, 1, 3, 5, 7, 9][digit]),
      0,
    );
    return body + ((10 - (sum % 10)) % 10);
  };

  test.each([
    [
      'card_luhn',
      'here it is:',
      readOut(
        digits(14).map((body) => withCheckDigit(`4${body}`)),
        [4, 4, 4, 4],
      ),
    ],
    ['ssn', 'my social is', readOut(digits(9), [3, 2, 4])],
    ['ssn', 'here it is:', readOut(digits(9), [3, 2, 4])],
    [
      'phone',
      'here it is:',
      readOut(
        digits(7).map((rest) => `415${rest}`),
        [3, 3, 4],
      ),
    ],
  ])('%s is found after "%s", and masked whole', (detector, lead, numbers) => {
    fc.assert(
      fc.property(numbers, (number) => {
        const text = `${lead} ${number}, thanks`;
        expect(findPersonalData(text, [detector])).toEqual([
          { detector, start: lead.length + 1, end: text.length - 8 },
        ]);
        expect(redact(text)).toBe(`${lead} [redacted], thanks`);
      }),
      { seed: 1, numRuns: 400 },
    );
  });
});

test('no detector finds anything in redacted text, whatever was asked', () => {
  const word = fc.constantFrom(
    ...'4242 415 555 0132 09 five oh double twenty hundred um and at dot com maria the social phone card order @ , . - +'.split(
      ' ',
    ),
  );
  const context = fc.constantFrom('', 'your social?', 'your phone?', 'your card?', 'your email?', 'your order number?');
  fc.assert(
    fc.property(fc.array(word, { maxLength: 30, size: 'max' }), context, (words, asked) => {
      expect(
        findPersonalData(redact(words.join(' ')).replaceAll('[redacted]', '#'.repeat(70)), DETECTORS, asked),
      ).toEqual([]);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
