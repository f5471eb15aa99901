import { hotato } from 'hotato/vitest/plugin';
import { defineConfig } from 'vitest/config';

export default defineConfig({ plugins: [hotato()] });
