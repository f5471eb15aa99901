import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseExactJson, parseJson, parseJsonOrLines } from './json.js';
import { walkJson } from './json-walk.js';

function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

test('the walk accepts what JSON.parse does, and nothing else', () => {
  const slip = fc.constantFrom('', ...'"\\,:[]{}0-+.eEu/ \t\n\v\0\x1f\x7f\u00a0\ud800\ufeff');
  const json = fc.tuple(fc.jsonValue({ stringUnit: 'binary', maxDepth: 4 }), fc.nat(2));
  fc.assert(
    fc.property(json, fc.nat(), fc.nat(1), slip, ([value, indent], seed, cut, added) => {
      const whole = JSON.stringify(value, null, indent);
      const at = seed % (whole.length + 1);
      for (const text of [whole, whole.slice(0, at) + added + whole.slice(at + cut)])
        expect(walkJson(text, 'a.json') === undefined).toBe(isJson(text));
    }),
    { numRuns: 3000 },
  );
});

test.each(['\n', '\r\n', '\r'])('a value is placed on its line, where lines end in %j', (ending) => {
  const text = ['{"a": "[\\"b\\"",', '"\\u0062": [', '1,', '{"c":', '2}]}'].join(ending);
  const { placeOf } = parseJson(text, 'a.json');
  expect([[], ['b'], ['b', 0], ['b', 1, 'c'], ['none']].map(placeOf)).toEqual(
    [1, 2, 3, 5, 1].map((n) => `a.json:${n}`),
  );
});

test('a file that is cut off inside a string is said to end too soon', () => {
  expect(() => parseJson('[\n"hel', 'a.json')).toThrow('a.json:2: this is not valid JSON: it ends too soon');
});

test('only an integer that would lose digits becomes a string', () => {
  const long = '9007199254740993';
  const { value } = parseExactJson(`{"a": [${long}, ${long}.5, ":${long}"], "b": {"c": ${long}}, "b": null}`, 'a');
  expect(value).toEqual({ a: [long, Number(`${long}.5`), `:${long}`], b: null });
});

test('a fault in JSON Lines is placed on its line, blank ones counted', () => {
  expect(() => parseJsonOrLines('{}\r\n\r\n\ufeff{}\r\n{,}', 'a.jsonl', () => {})).toThrow('a.jsonl:4: this is not');
});
