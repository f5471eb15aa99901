import { measureStop } from '../conformance/checks.js';
import { tryPeer } from '../conformance/trial.js';

/** For each transport, by how much the stop of each of `count` calls at once was mistimed. */
export async function measureStopErrorsMs(count: number): Promise<Record<string, number[]>> {
  // Only here, since the peers load every vendor's SDK.
  const { PEERS } = await import('./peers/index.js');
  const errors: Record<string, number[]> = {};
  for (const [name, peer] of Object.entries(PEERS)) {
    const own: number[] = [];
    const placeCall = (): Promise<void> =>
      tryPeer(peer, async (trial) => {
        const { measuredSec, actualSec } = await measureStop(trial);
        own.push(1000 * (measuredSec - actualSec));
      });
    await Promise.all(Array.from({ length: count }, placeCall));
    errors[name] = own;
  }
  return errors;
}
