import type { CommandDefinition } from '../../command.js';
import { assertInit } from './assert-init.js';
import { assertRun } from './assert-run.js';
import { conversationVerify } from './conversation-verify.js';
import { scenarioInit } from './scenario-init.js';
import { scenarioValidate } from './scenario-validate.js';
import { simulateScenario } from './simulate.js';
import { suiteRun } from './suite-run.js';
import { testRun } from './test-run.js';

export const CONVERSATION_COMMANDS: readonly CommandDefinition[] = [
  assertRun,
  assertInit,
  testRun,
  suiteRun,
  scenarioInit,
  scenarioValidate,
  simulateScenario,
  conversationVerify,
];
