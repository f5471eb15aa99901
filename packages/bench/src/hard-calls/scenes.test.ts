import { expect, test } from 'vitest';
import { examineScene } from './scene-table.js';
import { SCENES } from './scenes.js';
import { syntheticVoices } from './voices.js';

const voices = syntheticVoices();

test.each(SCENES)('$name', (scene) => {
  const { incidents, status } = scene;
  for (const seed of [10, 11]) expect(examineScene(scene, voices, seed)).toEqual({ incidents, status });
});
