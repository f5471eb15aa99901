import { rmSync } from 'node:fs';
import { renderBattery } from './build/battery.mjs';
import { bundle } from './build/bundle.mjs';
import { emitDeclarations } from './build/declarations.mjs';
import { generate } from './build/generate.mjs';

rmSync('dist', { recursive: true, force: true });
await generate();
await Promise.all([bundle(), emitDeclarations()]);
renderBattery();
