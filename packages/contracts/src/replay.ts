import type { Result } from '@hotato/core';
import { type ReplaySettings, replayAll } from '@hotato/live';
import { contractFixture } from './fixture.js';
import { type ContractRun, summarise, verdictOn } from './verify.js';

/** Takes the timing of each trusted contract from live calls. Its seal and its assertions stay as they were verified. */
export async function replayContracts(
  stored: Pick<ContractRun, 'root' | 'shard' | 'verifications'>,
  settings: ReplaySettings,
): Promise<ContractRun> {
  const trusted = stored.verifications.filter(({ objection }) => !objection);
  const results = await replayAll(
    trusted.map(({ contract }) => contractFixture(contract.folder)),
    settings,
  );
  const live = new Map(trusted.map((verification, index) => [verification, results[index] as Result]));
  const verifications = stored.verifications.map((verification) => {
    const result = live.get(verification);
    return result ? { ...verification, ...verdictOn(result, verification.assertions) } : verification;
  });
  return summarise({ ...stored, verifications, isLive: true });
}
