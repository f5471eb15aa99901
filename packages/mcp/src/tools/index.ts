import type { Tool } from '../tool.js';
import { autopsy } from './autopsy.js';
import { contractVerify } from './contract-verify.js';
import { pin } from './pin.js';
import { testRun } from './test-run.js';
import { voiceEvalRun } from './voice-eval-run.js';

export const TOOLS: readonly Tool[] = [voiceEvalRun, autopsy, pin, contractVerify, testRun];
