export type { ErrorCode } from '@hotato/base';
export { HotatoError } from '@hotato/base';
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
export { scoreCall } from '@hotato/core';
export type {
  CallAgentOptions,
  Clip,
  Conditions,
  Connection,
  InProcessAgent,
  Line,
  LiveCall,
  ReplayOptions,
  Speak,
  Step,
  Take,
  Transport,
} from '@hotato/live';
export * from './live.js';
export { type CallOptions, type CallParts, loadCall, type ScoringOptions } from './load-call.js';
export { type FixtureOptions, loadFixtures } from './load-fixtures.js';
export { type ConversationOptions, runConversationTest } from './run-conversation-test.js';
