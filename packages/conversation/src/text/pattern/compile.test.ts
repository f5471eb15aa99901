import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compilePattern } from '../index.js';

const raw = String.raw;

function matched(source, text, options) {
  const [match] = compilePattern(source, options).search([text]);
  return match && text.slice(match.start, match.end);
}

describe('a pattern means what it means in Python', () => {
  test.each([
    [raw`ZOË \w+`, 'hi zoë Ångström', 'zoë Ångström'],
    [raw`\bcaf\b`, 'café', null],
    [raw`\bда\b`, 'правда, Да', 'Да'],
    [raw`\d+`, 'x ٤٢', '٤٢'],
    [raw`[^\W\d_]+`, '1_né2', 'né'],
    [raw`(?a)\w+`, 'né', 'n'],
    ['istanbul', 'İSTANBUL', 'İSTANBUL'],
    [raw`(?P<word>\w+) (?P=word)`, 'on The the mat', 'The the'],
    [raw`\Ab|a\Z`, 'a\nba\n', null],
    ['bye$', 'bye\n', 'bye'],
    ['(?m)^b$', 'a\nb\nc', 'b'],
    ['a.b', 'a\nb a\rb', 'a\rb'],
    ['(?s)a.b', 'a\nb', 'a\nb'],
    ['(?-i:ID) é', 'id é ID É', 'ID É'],
    ['(?x) a \\  b+  # a comment\n [ ]', 'a bb ', 'a bb '],
    ['a(?#note)b{,2}', 'abbb', 'abb'],
    [raw`\#\-\'{x}{}]`, "#-'{x}{}]", "#-'{x}{}]"],
    ['[]a-]+', 'x]-a', ']-a'],
    [raw`\x41\101\U0001F600.`, 'aa😀😀', 'aa😀😀'],
    ['a++a', 'aaa', null],
    ['(?>ab|a)b', 'ab', null],
    ['(?<!no )refund(?! denied)', 'no refund, refund denied', null],
    ['a(.*?)?', 'abc', 'a'],
  ])('%s in %j', (source, text, expected) => {
    expect(matched(source, text)).toBe(expected);
  });

  test('case counts when asked for, unless the pattern says otherwise', () => {
    expect(matched('refund', 'Refund', { caseSensitive: true })).toBeNull();
    expect(matched('(?i)refund', 'Refund', { caseSensitive: true })).toBe('Refund');
    expect(matched('refund', 'Refund')).toBe('Refund');
  });

  test('searchAll gives every match of each text', () => {
    expect(compilePattern('a+').searchAll(['a baa', '', 'b'])).toEqual([
      [
        { start: 0, end: 1 },
        { start: 3, end: 5 },
      ],
      [],
      [],
    ]);
    expect(compilePattern('x?').searchAll(['😀'])).toEqual([
      [
        { start: 0, end: 0 },
        { start: 2, end: 2 },
      ],
    ]);
  });
});

describe('typography hides no match', () => {
  test.each([
    ["can't", 'can’t'],
    ['can’t', "can't"],
    ["can[']t", 'canʼt'],
    ['"free"', '“free”'],
    ['no risk', 'no\u00a0risk'],
    ['no\u202frisk', 'no risk'],
    ['risk-free', 'risk\u2011free'],
    ['guarantee', 'guar\u00adan\u200btee'],
    ['caf\u00e9', 'cafe\u0301'],
    ['caf[e\u0301]', 'caf\u00e9'],
    [raw`cafe\u0301`, 'caf\u00e9'],
    ['한', '한'.normalize('NFD')],
    ['promise\n', 'promise'],
    [raw`[^\x00-\x7f]`, '’'],
    [raw`\u200b`, '\u200b'],
  ])('%j finds %j, at its place in the text as given', (source, value) => {
    expect(matched(source, `e\u0301 ${value} .`.slice(source.startsWith('[^') ? 2 : 0))).toBe(value);
  });

  test('nor does it get past a negation', () => {
    expect(matched('refund(?! denied)', 'refund\u00a0denied')).toBeNull();
    expect(matched("n[^']t", 'n’t')).toBeNull();
  });

  test('any text, escaped, finds itself in either normal form', () => {
    const form = fc.constantFrom('NFC', 'NFD');
    const text = fc.string({ unit: fc.constantFrom(...'aZéñệß한😀 .*/[(\\{-’'), minLength: 1 });
    fc.assert(
      fc.property(text, form, form, (value, ofPattern, ofText) => {
        const source = value.normalize(ofPattern).replace(/[ -/[-^{]/g, '\\$&');
        expect(matched(source, `#${value.normalize(ofText)}#`)).toBe(value.normalize(ofText));
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('a pattern is refused, with a cure', () => {
  test.each([
    ['', 'is empty'],
    ['\bword\b', 'single quotes'],
    ['refund|', 'nothing on one side'],
    ['refund||credit', 'nothing on one side'],
    ['/refund/i', 'between the slashes'],
    ['$50', 'for a dollar sign'],
    [raw`refund of $\d+`, 'for a dollar sign'],
    ['free|($|x)|($) ?[0-9]+', 'for a dollar sign'],
    ['(?m)$5', 'for a dollar sign'],
    [raw`a\Z.`, 'can never match'],
    ['x^2', 'start of the text'],
    [raw`a\Ab`, 'start of the text'],
    [raw`re\bfund`, 'no word starts or ends'],
    [raw`of \b\$5`, 'no word starts or ends'],
    [raw`a\b\B`, 'no word starts or ends'],
    ['a(?!)', 'rules out every text'],
    [raw`[^\s\S]`, 'rules out every text'],
    ['(a', 'never closes the ( at character 1'],
    ['a)', 'closes nothing'],
    ['[a', 'never closes the ['],
    ['*refund*', 'Write .* for any text'],
    ['a{3,2}', 'smaller number first'],
    ['[z-a]', 'bad range'],
    ['a\\', 'lone backslash'],
    [raw`\p{L}`, 'for any letter'],
    ['[[:digit:]]', 'POSIX'],
    ['(?<name>a)', '(?P<name>...)'],
    ['a(?i)b', 'at the very start'],
    ['(a)?(?(1)b|c)', 'conditional'],
    [raw`\1(a)`, 'earlier group'],
    [raw`(a)?\1`, 'may take no part'],
    [raw`(?-i:x)(a)\1`, 'only part of it ignores case'],
    ['(|a)*', 'at least one character'],
    ['(?<=a++)b', 'lookbehind'],
    ['('.repeat(200), 'deep'],
    ['a'.repeat(20_001), 'longer than'],
  ])('case %#: $1', (source, cure) => {
    expect(() => compilePattern(source)).toThrow(/^The pattern /);
    expect(() => compilePattern(source)).toThrow(cure);
  });

  test.each([
    [raw`\\brefund\\b`, 'looks for a backslash'],
    [raw`order \\d+`, 'looks for a backslash'],
    [raw`\b\$50\b`, 'currency sign'],
    [raw`\b(sure|100%)\b`, 'after a %'],
    ['I\npromise', 'single spaces'],
    ['sure|I  promise', 'single spaces'],
  ])('%j, if it is for speech', (source, cure) => {
    expect(() => compilePattern(source, { isForSpeech: true })).toThrow(cure);
    expect(() => compilePattern(source)).not.toThrow();
  });

  test.each([
    raw`\$50`,
    '[$]50',
    raw`\b(US)?\$50\b`,
    raw`\b100% sure\b`,
    raw`[^\W\d]`,
    raw`bye$\s*`,
    raw`(^|\s)a(\s|$)`,
    '^a$|^b$',
    raw`a( |\n)b`,
    '.*^a',
    'a(?!$)b',
    'a +b',
  ])('but not %j', (source) => expect(() => compilePattern(source, { isForSpeech: true })).not.toThrow());

  test('and any string of syntax either runs or is refused', () => {
    const source = fc.string({ unit: fc.constantFrom(...'ab1()[]{}*+?\\^$-,|:P<>=!ixé'), maxLength: 10 });
    fc.assert(
      fc.property(source, (one) => {
        try {
          return compilePattern(one).search(['ab é1']).length === 1;
        } catch (error) {
          return error.name === 'HotatoError' && !error.message.includes('engine');
        }
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});

test('a runaway search is stopped, and the pattern still works afterwards', () => {
  const pattern = compilePattern('(a|aa)+$');
  expect(() => pattern.search([`${'a'.repeat(200)}!`])).toThrow(/^The pattern was still searching/);
  expect(pattern.search(['a'.repeat(200)])).toEqual([{ start: 0, end: 200 }]);
});
