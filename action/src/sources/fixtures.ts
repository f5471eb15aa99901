import { join } from 'node:path';
import { type FixtureFolders, HotatoError } from '@hotato/core';
import { runSuite } from '@hotato/gate';
import { type Check, checksOfRun } from '@hotato/results';
import { unlessFaulty } from '../errors.js';
import { pathOf } from '../inputs.js';
import type { Source } from './source.js';

export const fixtures: Source = {
  input: 'scenarios',
  options: ['audio'],
  check: () => checksIn('.'),
  stored: {
    paths: () => Object.values(folders()),
    check(copy) {
      // Where the job records the audio, the base has labels alone.
      const checks = unlessFaulty(() => checksIn(copy))?.filter(({ status }) => status !== 'inconclusive');
      return checks?.length ? { checks } : undefined;
    },
  },
};

function folders(): FixtureFolders {
  const [scenarios, audio] = [pathOf('scenarios'), pathOf('audio')];
  if (scenarios && audio) return { scenarios, audio };
  throw new HotatoError('missing_input', '"scenarios" names only the labels. Add "audio", the folder of recordings.');
}

function checksIn(copy: string): Check[] {
  const { scenarios, audio } = folders();
  const inCopy = { scenarios: join(copy, scenarios), audio: join(copy, audio) };
  return checksOfRun(runSuite({ name: scenarios, folders: inCopy }));
}
