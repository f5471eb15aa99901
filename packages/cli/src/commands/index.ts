import type { CommandDefinition } from '../command.js';
import { CONTRACT_COMMANDS } from './contract/index.js';
import { CONVERSATION_COMMANDS } from './conversation/index.js';
import { FIRST_RUN_COMMANDS } from './first-run/index.js';
import { fixtureCreate } from './fixture-create.js';
import { init } from './init.js';
import { PLATFORM_COMMANDS, PLATFORM_GROUPS } from './platforms/index.js';
import { PROOF_COMMANDS } from './proof/index.js';
import { RECORDING_COMMANDS } from './recording/index.js';
import { report } from './report.js';
import { RUBRIC_COMMANDS } from './rubric/index.js';
import { run } from './run.js';
import { TRACE_COMMANDS } from './trace/index.js';
import { TRIAGE_COMMANDS } from './triage/index.js';

export const COMMANDS: readonly CommandDefinition[] = [
  ...FIRST_RUN_COMMANDS,
  ...TRIAGE_COMMANDS,
  run,
  report,
  fixtureCreate,
  ...CONTRACT_COMMANDS,
  ...PROOF_COMMANDS,
  ...RECORDING_COMMANDS,
  ...CONVERSATION_COMMANDS,
  ...RUBRIC_COMMANDS,
  ...TRACE_COMMANDS,
  init,
  ...PLATFORM_COMMANDS,
];

export const GROUPS: Readonly<Record<string, string>> = {
  fixture: 'make labelled calls from your recordings',
  contract: 'pin moments as sealed fixtures, and verify them',
  assert: "check a call's transcript, trace and state",
  test: 'run a conversation test',
  suite: 'run several conversation tests',
  scenario: 'start and check conversation tests and scenarios',
  conversation: 'check a saved run against its hashes',
  rubric: 'ask a model to judge a conversation',
  baseline: 'hold a run to an earlier one',
  trace: 'convert traces to and from OpenTelemetry',
  ...PLATFORM_GROUPS,
};
