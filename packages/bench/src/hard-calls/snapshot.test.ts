import { expect, test } from 'vitest';
import { buildSpecimens, describeSpecimen } from './snapshot.js';
import { syntheticVoices } from './voices.js';

test('the detector finds in generated hard calls what it found before', async () => {
  const found = buildSpecimens(syntheticVoices()).map(describeSpecimen);
  await expect(`${found.join('\n')}\n`).toMatchFileSnapshot('snapshot.txt');
});
