import { expect, test } from 'vitest';
import { examineScene } from './scene-table.js';
import { SCENES } from './scenes.js';
import { syntheticVoices } from './voices.js';

const voices = syntheticVoices();

test.each(SCENES)('$name', (scene) => {
  const { incidents, status } = scene;
  expect(examineScene(scene, voices, 100)).toEqual({ incidents, status });
});
