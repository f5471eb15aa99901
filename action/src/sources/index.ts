import { HotatoError } from '@hotato/base';
import { textOf } from '../inputs.js';
import { contracts } from './contracts.js';
import { suite, test } from './conversation.js';
import { fixtures } from './fixtures.js';
import { results } from './results.js';
import type { Source } from './source.js';

const SOURCES: readonly Source[] = [contracts, fixtures, suite, test, results];

export function chooseSources(): Source[] {
  const named = SOURCES.filter(({ input }) => textOf(input));
  const chosen = named.length > 0 ? named : [contracts];
  const readersOf = (option: string): Source[] => SOURCES.filter(({ options }) => options?.includes(option));
  const idle = SOURCES.flatMap(({ options = [] }) => options).find(
    (option) => textOf(option) && !readersOf(option).some((source) => chosen.includes(source)),
  );
  if (idle === undefined) return chosen;
  const needed = readersOf(idle).map(({ input }) => `"${input}"`);
  throw new HotatoError('missing_input', `"${idle}" would not be used. Add ${needed.join(' or ')}, or remove it.`);
}
