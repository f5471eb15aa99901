import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { fixtureFiles, folderWith, YIELD_LABEL } from '../../../test/support/index.js';
import { loadFixtures, scoreCall } from './index.js';

const TEXT = JSON.stringify({ ...YIELD_LABEL, title: 'Café' }, null, 2);
const load = (label, others = {}) => loadFixtures(join(folderWith({ ...fixtureFiles(0.3, label), ...others }), 'own'));

test('reads a fixture folder or its scenarios folder, and skips what is not a label', () => {
  const folder = folderWith({
    ...fixtureFiles(0.3),
    'own/scenarios/manifest.json': {},
    'own/scenarios/._cut-in.json': '\0',
  });
  for (const path of [join(folder, 'own'), pathToFileURL(join(folder, 'own/scenarios'))]) {
    expect(loadFixtures(path).map(({ id, call, label }) => [id, scoreCall(call, label).status])).toEqual([
      ['cut-in', 'pass'],
    ]);
  }
});

test.each([
  ['a byte order mark and CRLF', `\ufeff${TEXT.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
])('a label saved with %s reads the same', (_, label) => {
  expect(load(label)[0].title).toBe('Café');
});

test.each([
  [
    TEXT.replace('"yield": true', '"yield": true,\n"max_time_to_yeild_sec": 0.2'),
    /cut-in.json:7: .*Did you mean "max_time_to_yield_sec"/,
  ],
  [TEXT.replace('"yield": true', '"yield": true, "max_time_to_yield_sec": 600'), /:6: .*not milliseconds/],
  [TEXT.replace('"yield": true', '"yield": "false"'), /:6: expected.yield must be of type boolean/],
  [TEXT.replace('"yield": true', '"yield": false'), /:6: .*Make them agree/],
  [TEXT.replace('"yield": true', '"yield": false, "yield": true'), /:6: "yield" is given twice/],
  [TEXT.replace('"yield": true', '"yield": true,'), /:7: .*remove the comma/],
  [TEXT.replace('"caller_onset_sec"', '"onset"'), /needs "caller_onset_sec"/],
  [Buffer.from(TEXT, 'latin1'), /:8: .*Save it as UTF-8/],
  [`${'['.repeat(50_000)}${']'.repeat(50_000)}`, /nested more than 100/],
  ['['.repeat(50_000), /nested more than 100/],
  ['', /empty/],
])('a faulty label is refused with its place (%#)', (label, message) => {
  expect(() => load(label)).toThrow(message);
});

test('two labels cannot share an id', () => {
  expect(() => load(YIELD_LABEL, { 'own/scenarios/more/copy.json': YIELD_LABEL })).toThrow('the same id');
});

test('an empty folder throws, so that no tests cannot mean a pass', () => {
  expect(() => loadFixtures(folderWith())).toThrow('no fixture labels');
});
