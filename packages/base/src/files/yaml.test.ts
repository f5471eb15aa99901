import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../../../test/support/index.js';
import { parseJson } from './json.js';
import { parseYaml, readData } from './yaml.js';

const read = (name, text) => readData(join(folderWith({ [name]: text }), name)).value;

test.each(['a.yaml', 'a.json'])('%s keeps the last digits of a long id', (name) => {
  expect(read(name, '{"id": 9007199254740993, "n": 1234567890123456}')).toEqual({
    id: '9007199254740993',
    n: 1234567890123456,
  });
});

test('YAML keeps the zeros of a postcode and the plus of a phone number', () => {
  expect(read('a.yaml', 'zip: 02134\nphone: +14155550100\nn: 0')).toEqual({
    zip: '02134',
    phone: '+14155550100',
    n: 0,
  });
});

test.each([
  ['a: 1\n\tb: 2', /:2: .*tab/],
  ['a: 1\na: 2', /:2: a key is given twice/],
  ['a: “quoted”', /straight quotes/],
  ['a: "\\d+"', /single quotes/],
  ['a:\u00a01', /no-break space/],
  ['regex: press #1|refund', /start of a comment/],
  ['# nothing', /empty/],
  ['['.repeat(5000), /nested more than 100/],
  ['{a: '.repeat(101), /nested more than 100/],
])('case %# is refused with its cause', (text, cause) => expect(() => read('a.yaml', text)).toThrow(cause));

test.each([parseYaml, parseJson])('text that was pasted with its code fence is told so (%#)', (parse) => {
  expect(() => parse('```json\n{}\n```', 'a')).toThrow('it has the marks of a Markdown code block');
});
