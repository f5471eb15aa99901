export type {
  Advice,
  AudioInput,
  Call,
  ErrorCode,
  Fixture,
  JudgedMoment,
  Label,
  NotScorable,
  Score,
  ScoreOptions,
  Stack,
  Thresholds,
  Verdict,
} from '@hotato/core';
export { HotatoError, scoreCall } from '@hotato/core';
export { type CallOptions, type CallParts, loadCall, type ScoringOptions } from './load-call.js';
export { type FixtureOptions, loadFixtures } from './load-fixtures.js';
