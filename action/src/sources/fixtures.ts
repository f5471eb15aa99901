import { join } from 'node:path';
import { HotatoError } from '@hotato/base';
import type { FixtureFolders } from '@hotato/core';
import { replaySuite, runSuite, type SuiteRequest } from '@hotato/gate';
import { checksOfRun } from '@hotato/results';
import { unlessFaulty } from '../errors.js';
import { pathOf } from '../inputs.js';
import { isLive, LIVE_INPUTS, liveSettings } from '../live.js';
import type { Source } from './source.js';

export const fixtures: Source = {
  input: 'scenarios',
  options: ['audio', ...LIVE_INPUTS],
  async check() {
    const [request, live] = [requestIn('.'), await liveSettings()];
    return checksOfRun(live ? await replaySuite(request, live) : runSuite(request));
  },
  stored: {
    paths: () => Object.values(folders()),
    check(copy) {
      if (isLive()) return undefined;
      // Where the job records the audio, the base has labels alone.
      const checks = unlessFaulty(() => checksOfRun(runSuite(requestIn(copy))))?.filter(
        ({ status }) => status !== 'inconclusive',
      );
      return checks?.length ? { checks } : undefined;
    },
  },
};

function folders(): FixtureFolders {
  const [scenarios, audio] = [pathOf('scenarios'), pathOf('audio')];
  if (scenarios && audio) return { scenarios, audio };
  throw new HotatoError('missing_input', '"scenarios" names only the labels. Add "audio", the folder of recordings.');
}

function requestIn(copy: string): SuiteRequest {
  const { scenarios, audio } = folders();
  const inCopy = { scenarios: join(copy, scenarios), audio: join(copy, audio) };
  return { name: scenarios, folders: inCopy };
}
