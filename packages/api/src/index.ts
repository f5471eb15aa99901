export type {
  Assertion,
  ConversationResult,
  ConversationTest,
  JudgeFunction,
  JudgeOptions,
  JudgeRequest,
  Roles,
  Rubric,
  RubricResult,
} from '@hotato/conversation';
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
  State,
  StateQuery,
  Thresholds,
  Verdict,
} from '@hotato/core';
export { HotatoError, scoreCall } from '@hotato/core';
export { type CallOptions, type CallParts, loadCall, type ScoringOptions } from './load-call.js';
export { type FixtureOptions, loadFixtures } from './load-fixtures.js';
export { type ConversationOptions, runConversationTest } from './run-conversation-test.js';
