import { PLATFORMS } from '@hotato/core';
import type { CommandDefinition } from '../command.js';
import { create } from './contract/create.js';
import { drive } from './contract/drive.js';
import { inspect } from './contract/inspect.js';
import { pack, unpack } from './contract/pack.js';
import { sign } from './contract/sign.js';
import { update } from './contract/update.js';
import { verify } from './contract/verify.js';
import { assertInit } from './conversation/assert-init.js';
import { assertPacks } from './conversation/assert-packs.js';
import { assertRun } from './conversation/assert-run.js';
import { conversationVerify } from './conversation/conversation-verify.js';
import { scenarioInit } from './conversation/scenario-init.js';
import { scenarioValidate } from './conversation/scenario-validate.js';
import { simulateScenario } from './conversation/simulate.js';
import { suiteRun } from './conversation/suite-run.js';
import { testRun } from './conversation/test-run.js';
import { explore } from './explore/explore.js';
import { demo } from './first-run/demo.js';
import { doctor } from './first-run/doctor.js';
import { start } from './first-run/start.js';
import { FIX_COMMANDS } from './fix/index.js';
import { fixtureCreate } from './fixture-create.js';
import { FLEET_COMMANDS } from './fleet/index.js';
import { init } from './init.js';
import { initCi } from './init-ci.js';
import { jest } from './jest.js';
import { KEY_COMMANDS } from './keys.js';
import { capture } from './platforms/capture.js';
import { connect } from './platforms/connect.js';
import { ingest } from './platforms/ingest.js';
import { pull } from './platforms/pull.js';
import { setup } from './platforms/setup.js';
import { defineHealth, sweep } from './platforms/sweep.js';
import { PROOF_COMMANDS } from './proof/index.js';
import { exportCommand } from './recording/export.js';
import { synth } from './recording/synth.js';
import { trust } from './recording/trust.js';
import { RELEASE_COMMANDS } from './release/index.js';
import { report } from './report.js';
import { rubricCalibrate } from './rubric-calibrate.js';
import { rubricRun } from './rubric-run.js';
import { rubricVerify } from './rubric-verify.js';
import { run } from './run.js';
import { serve } from './serve/serve.js';
import { card } from './share/card.js';
import { issueCreate } from './share/issue.js';
import { pullRequestCreate } from './share/pull-request.js';
import { speechInstall } from './speech-install.js';
import { traceAttach, traceExport, traceIngest } from './trace.js';
import { autopsy } from './triage/autopsy.js';
import { investigate } from './triage/investigate.js';
import { investigateLabel, pin, promote } from './triage/pin.js';
import { analyze, scan } from './triage/scan.js';
import { tune } from './tune.js';

/** What `hotato --help` lists, in the order that a user needs them. `hotato lab` lists the rest. */
export const MAIN_COMMANDS: readonly string[] = [
  ...['demo', 'init', 'pull', 'autopsy', 'scan', 'explore'],
  ...['pin', 'contract', 'run', 'tune', 'serve'],
];

export interface ListedCommand extends CommandDefinition {
  readonly section: string;
}

/** Commands by their heading, in the order of `hotato lab`. */
export type Sections = Readonly<Record<string, readonly CommandDefinition[]>>;

export const SECTIONS: Sections = {
  'Start here': [init, initCi, demo, start, doctor, speechInstall],
  'Pull calls from a platform': [connect, pull, sweep, ...PLATFORMS.map(defineHealth), capture, ingest, setup],
  'Find the bad moment': [autopsy, scan, analyze, investigate, investigateLabel, trust, explore],
  'Pin and replay it': [
    pin,
    create,
    verify,
    drive,
    tune,
    inspect,
    update,
    sign,
    pack,
    unpack,
    promote,
    fixtureCreate,
    run,
    synth,
    jest,
  ],
  'Fix it': FIX_COMMANDS,
  'Check what was said and done': [
    testRun,
    suiteRun,
    scenarioInit,
    scenarioValidate,
    simulateScenario,
    assertRun,
    assertInit,
    assertPacks,
    rubricRun,
    rubricVerify,
    rubricCalibrate,
    traceIngest,
    traceAttach,
    traceExport,
    conversationVerify,
  ],
  'Report and compare': [report, ...PROOF_COMMANDS, ...RELEASE_COMMANDS, exportCommand],
  'Share it': [card, issueCreate, pullRequestCreate],
  'Work as a team': [serve, ...FLEET_COMMANDS, ...KEY_COMMANDS],
};

/** The summary of each word that only begins commands. */
export const COMMAND_GROUPS: Readonly<Record<string, string>> = {
  fixture: 'make labelled calls from your recordings',
  experiment: 'judge a change by checks that were chosen in advance',
  fix: 'judge whether a patch helped',
  contract: 'check your contracts ("contract verify"), or manage them',
  keys: 'make and share the key that signs your contracts',
  assert: "check a call's transcript, trace and state",
  test: 'run a conversation test',
  suite: 'run several conversation tests',
  scenario: 'start and check conversation tests and scenarios',
  conversation: 'check that the files of a saved conversation have not changed',
  rubric: 'have a language model judge a conversation',
  baseline: 'fail if the agent has become slower than in an earlier run',
  release: 'record runs under releases, and see whether one is ready',
  speech: 'install the built-in speech recogniser and voices',
  agent: "add and list the workspace's agents",
  fleet: "keep a team's calls in a workspace, and review them",
  issue: 'file what was found on GitHub',
  pr: 'propose contracts or fixtures on GitHub',
  trace: 'convert traces to and from OpenTelemetry, and attach them',
  ...Object.fromEntries(PLATFORMS.map((platform) => [platform, `"${platform} health" is "sweep --stack ${platform}"`])),
};
