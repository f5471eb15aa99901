import { bundleAction } from './build/action.mjs';
import { generate } from './build/generate.mjs';

await generate();
await bundleAction(process.argv[2] ?? 'action/dist');
