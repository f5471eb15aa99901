import fc from 'fast-check';
import { expect, test } from 'vitest';
import { computeDigest } from './digest.js';
import { toPythonJson } from './python-json.js';

test.each([
  [
    { max_talk_over_sec: 1, channels: 2, max_time_to_yield_sec: 0.75 },
    '{"channels":2,"max_talk_over_sec":1.0,"max_time_to_yield_sec":0.75}',
  ],
  [{ b: { 9: [], 10: {} }, a: [true, null] }, '{"a":[true,null],"b":{"10":{},"9":[]}}'],
  ['é🙂\x7f\n"', '"\\u00e9\\ud83d\\ude42\\u007f\\n\\""'],
  [[0.0001, 0.00005, 1.5e-10], '[0.0001,5e-05,1.5e-10]'],
])('spells %j as Python does', (value, text) => {
  expect(toPythonJson(value)).toBe(text);
});

test('any value reads back as it was, indented or not', () => {
  const roundTrips = (value, indent) => {
    const text = toPythonJson(value, indent);
    expect(text).toMatch(/^[ -~\n]*$/);
    expect(JSON.parse(text)).toEqual(JSON.parse(JSON.stringify(value)));
  };
  fc.assert(fc.property(fc.jsonValue({ stringUnit: 'binary' }), fc.constantFrom('', '  '), roundTrips), { seed: 1 });
});

test('the seal is the one that Python works out', () => {
  const file = {
    schema: 'hotato.contract.v1',
    created_by: 'me',
    label: { expected_behavior: 'yield', rationale: '«stop» 🙂' },
    policy: { onset_sec: 2, pass_conditions: { yield: true, max_time_to_yield_sec: 1, max_talk_over_sec: null } },
    source: { channels: 2 },
  };
  expect(computeDigest(file)).toBe('3e51f181e5d15187034625ff1257ea2e87b8ad7a5d0282595189e7e889d1a14b');
});
