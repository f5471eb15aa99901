import { expect, test } from 'vitest';
import { parseExactJson, parseJsonOrLines } from '../files/json.js';
import { decodeText } from '../files/text.js';
import { parseYaml } from '../files/yaml.js';
import { fuzz, mutateBytes, mutateJson, mutateText } from './index.js';

const VALUE = { id: 'a\n"b"', at: [1.5, -2e3, null], inner: { ok: true, list: [{}, []] } };
const JSON_TEXT = JSON.stringify(VALUE, null, 1).replace('1.5', '12345678901234567890');
const YAML_TEXT = 'id: &a "x" # note\nlist:\n  - { b: *a, c: 007 }\n  - <<: { d: 1 }\ntext: |\n  two\n  lines\n';

test('any exception but a HotatoError fails the run', async () => {
  await expect(fuzz(mutateText(JSON_TEXT), JSON.parse)).rejects.toThrow('broke the parser');
  await expect(fuzz(mutateJson(VALUE), (value) => value.inner.list.length)).rejects.toThrow('broke the parser');
});

test('damaged JSON, JSON Lines, YAML and encodings are read or refused', async () => {
  await fuzz(mutateText(JSON_TEXT), (text) => parseExactJson(text, 'a.json').placeOf(['inner', 'list', 1]));
  await fuzz(mutateText(`${JSON.stringify(VALUE)}\n`.repeat(3)), (text) => parseJsonOrLines(text, 'a.jsonl', () => {}));
  await fuzz(mutateText(YAML_TEXT), (text) => parseYaml(text, 'a.yaml').placeOf(['list', 0, 'b']), {
    runs: 60,
    examples: [`a:\n  - ${'b: '.repeat(20_000)}\nc: 1`],
  });
  await fuzz(mutateBytes(Buffer.from(`\ufeff${YAML_TEXT}`, 'utf16le')), (bytes) => decodeText(bytes, 'a.txt'));
});
