import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Incident, type IncidentKind, sha256 } from '@hotato/core';
import { addAgent, type CallRow, change, examineFile, keepAudio, type Store, storeCall } from '@hotato/workspace';
import { writeBusyCall } from '../calls.js';
import { between, pick, type Random } from '../hard-calls/sound.js';

export const TEMPLATES = 500;
const MOMENTS_PER_CALL = 5;
const CALL_SEC = 24;
const COMMON_KINDS: readonly IncidentKind[] = [
  'latency-spike',
  'latency-spike',
  'barge-in',
  'false-stop',
  'talk-over',
  'dead-air',
];
const RARE_KINDS: readonly IncidentKind[] = ['dropout', 'cut-off', 'late-greeting', 'echo-suspected', 'repetition'];

/**
 * Stores the calls that the others are copies of, in a workspace of their own. They share one examined recording, so
 * their rows are as wide as real ones and can be played, but each has its own kinds, sizes and times.
 */
export async function addTemplates(store: Store, folder: string, random: Random): Promise<CallRow[]> {
  const input = writeBusyCall(join(folder, 'template.wav'), CALL_SEC, 'barge-in-defects');
  const audioHash = keepAudio(store, readFileSync(input));
  const examined = examineFile({ file: { input, stack: 'generic' } });
  const makeIncident = (): Incident => ({
    ...pick(random, examined.autopsy.incidents),
    kind: pick(random, random() < 0.95 ? COMMON_KINDS : RARE_KINDS),
    severity: random() < 0.05 ? 'critical' : 'warning',
    sizeSec: between(random, 0.3, 6),
  });
  const makeTimes = (count: number, medianSec: number): number[] =>
    Array.from({ length: count }, () => Math.round(100 * medianSec * 3 ** (random() + random() - 1)) / 100);

  return change({ ...store, workspace: 'templates' }, async (apart) => {
    await addAgent(apart, { id: 'template' }, 'bench');
    const calls: CallRow[] = [];
    for (let index = 0; index < TEMPLATES; index++) {
      // From 0 to 10, and each pair makes up the mean.
      const extra = (index % 2 ? 1 : -1) * (Math.floor(index / 2) % (MOMENTS_PER_CALL + 1));
      const autopsy = {
        ...examined.autopsy,
        incidents: Array.from({ length: MOMENTS_PER_CALL + extra }, makeIncident),
        responseGaps: makeTimes(10, 1.1),
        timesToYield: makeTimes(2, 0.5),
        refusal: random() < 0.05 ? { reason: 'The agent is silent.', nextStep: 'Listen.' } : undefined,
      };
      const given = {
        hashes: [sha256(String(index))],
        agent: 'template',
        origin: 'real',
        happenedAt: new Date(0),
      } as const;
      calls.push({ ...(await storeCall(apart, given, { ...examined, autopsy }, 'bench')), audioHash });
    }
    return calls;
  });
}
