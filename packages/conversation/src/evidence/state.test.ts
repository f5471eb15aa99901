import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { folderWith } from '../../../../test/support/index.js';
import { readEvidence } from './index.js';

const saved = (name, content) => join(folderWith({ [name]: content }), name);
const read = (state) => readEvidence({ state }).state;
const STATE = { link: { href: 'x' }, orders: { before: null, after: [{ id: '007' }] } };

test('JSON, YAML as Windows saves it, and an object give the same state', () => {
  const yaml = '\ufefflink: { href: x }\r\norders:\r\n  before:\r\n  after:\r\n    - id: 007\r\n';
  for (const source of [
    pathToFileURL(saved('state.json', STATE)),
    saved('state.yml', Buffer.from(yaml, 'utf16le')),
    STATE,
  ]) {
    expect(read(source)).toEqual(STATE);
  }
});

test('a function is not called until a check needs it', () => {
  const query = () => expect.unreachable();
  expect(read(query)).toBe(query);
});

test.each([
  [() => saved('state.yaml', 'orders:\n  - id: 1\n  - shipped\n'), /state.yaml:3: orders\[1\] must be of type object/],
  [() => saved('state.json', '{"a": {},\n"a": []}'), /state.json:2: "a" is given twice/],
  [() => ({ orders: { after: 'shipped' } }), /orders.after must be of type/],
  [() => [{ id: 1 }], /top level must be of type object/],
  [() => ({ orders: Promise.resolve([]) }), /has a Promise at orders/],
  [() => new Map(), /has a Map at its top/],
])('a state of the wrong shape is refused (%#)', (source, message) => {
  expect(() => read(source())).toThrow(message);
});
