import { createFixture, DEFAULT_WITHIN_SEC, type Result, scoreFixture } from '@hotato/core';
import { type Contract, callOf } from './contract.js';

/** The verdict on a contract's timing, whatever the state of its seal. */
export function scoreContract(contract: Contract): Result {
  const { id, title, label } = contract;
  return withBoundWarning(scoreFixture(createFixture({ id, title, label, tags: [] }, () => callOf(contract))));
}

/** A null bound is sealed, and other readers honour it, so it is kept. It must not hide a slow stop in silence. */
function withBoundWarning(result: Result): Result {
  const { score } = result;
  if (score.status !== 'pass' || score.label.within !== null) return result;
  const { secondsToYield } = score.moment;
  if (secondsToYield === null || secondsToYield <= DEFAULT_WITHIN_SEC) return result;
  const warning = `This passes only because the contract has no bound on the time to yield. Give it one with "hotato contract update" (the default is ${DEFAULT_WITHIN_SEC} s).`;
  return { ...result, score: { ...score, warnings: [...score.warnings, warning] } };
}
