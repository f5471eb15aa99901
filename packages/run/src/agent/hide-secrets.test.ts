import { expect, test } from 'vitest';
import { hideSecrets } from './hide-secrets.js';

const SECRET = 'first line/of+it\nsecond "line"';

test.each([
  ['as it is', SECRET],
  ['in JSON', JSON.stringify({ key: SECRET })],
  ['in a query', encodeURIComponent(SECRET)],
  ['on one line', SECRET.replace('\n', ' ')],
])('a key is hidden %s', (_, text) => {
  expect(hideSecrets(`Using ${text}`, { PRIVATE_KEY: SECRET })).toMatch(/^Using (?!.*line)/s);
});

test('other variables, and values too short to be secret, are left', () => {
  expect(hideSecrets('production true', { STAGE: 'production', USE_TOKEN: 'true' })).toBe('production true');
});
