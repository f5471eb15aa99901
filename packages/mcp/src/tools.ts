import { exists, HotatoError, readText } from '@hotato/base';
import { SUITE_LIST } from '@hotato/corpus';
import { SIGNATURE } from '@hotato/report/html';
import { boolean, number } from 'zod';
import { FLEET_TOOLS } from './fleet-tools.js';
import { BOUNDS, CHANNELS, expectation, MIN_EVIDENCE, MONO, optional, RECORDING, text, WORDS } from './parameters.js';
import type { Tool } from './tool.js';

const voiceEvalRun: Tool = {
  name: 'voice_eval_run',
  title: 'Score turn-taking',
  description:
    'Measures whether a voice agent stopped when the caller cut in, held through "mhm", or answered in time. Give exactly one of: stereo, caller with agent, mono, or suite. Returns the run envelope: events[].verdict has the measurements and reasons, and events[].fix the setting to try. A mono mix gets no verdict: with a timed transcript or rttm, diarization has indicative response gaps. To find out what went wrong in a call, use autopsy.',
  annotations: { destructiveHint: false, idempotentHint: true },
  command: 'run',
  parameters: {
    ...RECORDING,
    ...MONO,
    suite: optional(
      '--suite',
      text(),
      `Scores calls that ship with hotato, which say nothing about your agent: ${SUITE_LIST}.`,
    ),
    onset_sec: optional('--onset', number().min(0), 'When the caller cuts in. Without it, the moments are found.'),
    expect: expectation('yield'),
    ...BOUNDS,
    ...MIN_EVIDENCE,
    report_path: optional(
      '--html',
      text().regex(/\.html$/, 'It must end in .html'),
      "Where to write a report that a person can hear, ending in .html. It holds the caller's audio, so hotato-output/ is a good place.",
    ),
  },
  check({ report_path: path }) {
    if (typeof path === 'string' && exists(path) && !readText(path).includes(SIGNATURE))
      throw new HotatoError(
        'file_exists',
        `${path} already exists, and is no report of hotato's. Choose another name.`,
      );
  },
};

const autopsy: Tool = {
  name: 'autopsy',
  title: "Find a call's incidents",
  description:
    "Lists a recording's turn-taking incidents, worst first: ignored interruptions, false stops, talking over the caller, slow answers, dead air and echo. Give stereo, or caller with agent. With mono it lists only silences, which are indicative: party says whose each seems to be. Give an incident's id to pin. The exit_code is 0 whatever it finds, so read summary. It saves its findings, and a report that a person can hear, in hotato-output/.",
  annotations: { destructiveHint: false, idempotentHint: true },
  command: 'autopsy',
  parameters: { ...RECORDING, ...MONO },
};

const pin: Tool = {
  name: 'pin',
  title: 'Pin an incident as a contract',
  description:
    "Keeps one incident from autopsy as a regression test: a contract, which is a few seconds of the call's audio, sealed with what the agent should have done. The contract is meant to be committed, so ask whether the caller's voice may be. The exit_code is 0 once it is written; result has its verdict, usually a failure. It is never signed with a person's key: they review it, and sign it in a shell, with the command \"contract sign\".",
  annotations: { destructiveHint: true },
  command: 'pin',
  parameters: {
    incident: { type: text().describe("An incident's id, such as apx-0123456789ab#1.") },
    expect: expectation('what it failed to do'),
    ...BOUNDS,
    id: optional('--id', text(), "The contract's name: lower-case words joined by hyphens. The default is generated."),
    rationale: optional('--rationale', text(), 'Why this is what the agent should do.'),
    out: optional('--out', text(), 'The folder of contracts. The default is contracts.'),
    force: optional('--force', boolean(), 'Replaces a contract with this id.'),
  },
};

const contractVerify: Tool = {
  name: 'contract_verify',
  title: 'Verify contracts',
  description:
    'Checks the seal of each contract in a folder, scores its stored audio against its label, and runs its assertions. It does not call the agent, so a pinned failure still fails here after the agent is fixed. A folder with no contracts is an error.',
  annotations: { readOnlyHint: true },
  command: 'contract verify',
  parameters: {
    dir: { type: text().describe('The path of one contract, or of a folder of them, such as contracts.') },
    trusted_keys: optional(
      '--trusted-keys',
      text(),
      'The path of a folder of public keys. A contract that none of them has signed then fails.',
    ),
    ...WORDS,
    ...MIN_EVIDENCE,
  },
};

const testRun: Tool = {
  name: 'test_run',
  title: 'Run a conversation test',
  description:
    "Runs a conversation test's assertions on a call's evidence: what was said, which tools were called, and what state was left. Missing evidence is inconclusive, and does not pass. With no evidence at all it runs on the mock of the test's scenario, which says nothing about the real agent. Rubrics are not judged.",
  annotations: { readOnlyHint: true },
  command: 'test run',
  parameters: {
    test: {
      type: text().describe('The path of the test, in YAML or JSON. "scenario init" writes a first one.'),
    },
    ...WORDS,
    trace: optional('--trace', text(), "The path of a trace: the agent's tool calls and other events."),
    state: optional('--state', text(), 'The path of a JSON file of what your systems held after the call.'),
    stereo: optional('--stereo', text(), 'The path of a recording with one party on each channel.'),
    ...CHANNELS,
    ...MIN_EVIDENCE,
  },
};

export const TOOLS: readonly Tool[] = [voiceEvalRun, autopsy, pin, contractVerify, testRun, ...FLEET_TOOLS];
