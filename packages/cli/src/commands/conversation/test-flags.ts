import { HotatoError, PASS_RATE } from '@hotato/base';
import type { PreparedTest } from '@hotato/conversation';
import type { Call } from '@hotato/core';
import { type Finding, type Report, requireTier } from '@hotato/findings';
import { type LiveSettings, runChecks, withAgent } from '@hotato/run';
import type { Command } from 'commander';
import { addCallerFlags, type CallerFlags, readCallerModel } from '../../flags/caller.js';
import { type CallFlags, listEvidence } from '../../flags/evidence.js';
import { addJudgeFlags, type JudgeFlags, judgeFrom } from '../../flags/judge.js';
import { addScenarioFlags, type ScenarioFlags, scenarioRequestFrom, speakFrom } from '../../flags/live.js';
import { toNumberParser } from '../../flags/option.js';
import type { MinEvidenceFlags } from '../../flags/rules.js';
import { addSaveRunFlags, type SaveRunFlags } from '../../output/save-run.js';

/** What `test run` and `suite run` share. */
export interface TestFlags extends CallerFlags, JudgeFlags, MinEvidenceFlags, SaveRunFlags, ScenarioFlags {
  readonly agent?: string;
  readonly passRate?: number;
}

export function addTestFlags(command: Command): Command {
  command
    .option('--agent <id>', 'a name for the agent under test')
    .option('--pass-rate <share>', "the share of a test's runs that must pass (default: 1)", toNumberParser(PASS_RATE));
  return addCallerFlags(addScenarioFlags(addJudgeFlags(addSaveRunFlags(command))));
}

export async function runTests(
  tests: readonly PreparedTest[],
  flags: TestFlags & CallFlags,
  call?: Call,
): Promise<readonly Finding[]> {
  const request = scenarioRequestFrom(flags);
  if (request && call)
    throw new HotatoError('mode_conflict', `Give either a call's evidence or ${request.spelt.agent}, not both.`);
  const { findings } = await withAgent(request, prepareTests(tests, flags, call));
  return requireTier(findings, flags.minEvidence);
}

/** Reads the flags at once, so that no server is started for a run that they rule out. */
export function prepareTests(
  tests: readonly PreparedTest[],
  flags: TestFlags & CallFlags,
  call?: Call,
): (live: LiveSettings | undefined) => Promise<Report> {
  const { passRate, gateJudge } = flags;
  const [speak, judge, callerModel] = [speakFrom(flags), judgeFrom(flags), readCallerModel(flags, tests)];
  const names = [...(call ? listEvidence(flags) : []), flags.agent];
  return (live) =>
    runChecks([{ kind: 'tests', names, tests, call, passRate, gateJudge, judge }], {
      live: live && { ...live, speak, callerModel: callerModel ?? live.callerModel },
    });
}
