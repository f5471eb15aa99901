import { join } from 'node:path';
import type { Stack } from '@hotato/core';
import { dependenciesIn, type Project, textIn } from './project.js';

/** Those that take the turns come before those that may only carry the call. */
const SIGNS: readonly (readonly [Stack, RegExp])[] = [
  ['pipecat', /\bpipecat/i],
  ['livekit', /\blivekit[/_-]agents/i],
  ['vapi', /\bvapi(?![a-z])/i],
  ['retell', /\bretell(ai)?(?![a-z])/i],
  ['livekit', /\blivekit/i],
  ['twilio', /\btwilio/i],
];

/** Not .env, which holds secrets. */
const LISTS = ['pyproject.toml', 'requirements.txt', '.env.example'];

export function detectStack({ lineage }: Project): Stack {
  for (const folder of lineage) {
    const names = [...Object.keys(dependenciesIn(folder)), ...LISTS.map((name) => textIn(join(folder, name)))].join(
      '\n',
    );
    const [stack] = SIGNS.find(([, sign]) => sign.test(names)) ?? [];
    if (stack) return stack;
  }
  return 'generic';
}
