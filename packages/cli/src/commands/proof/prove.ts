import { exitCodeFor, HotatoError, tally } from '@hotato/base';
import { loadSuite, type TestSuite } from '@hotato/conversation';
import { foldersIn, resolveThresholds } from '@hotato/core';
import { type Claim, claimSavedRuns, describeTrade, findTrade, prove, verifyChange } from '@hotato/findings/compare';
import { renderProof, toProofJson } from '@hotato/report/review';
import { type LiveRequest, type LiveSettings, runChecks, withAgent } from '@hotato/run';
import type { CommandDefinition } from '../../command.js';
import { CHANNEL_KEYS, refuseIdleFlags } from '../../flags/call.js';
import { addTranscriptFlags, type EvidenceFlags } from '../../flags/evidence.js';
import { addJudgeFlags, type JudgeFlags } from '../../flags/judge.js';
import {
  addLiveFlags,
  addScenarioFlags,
  type LiveFlags,
  liveRequestFrom,
  type ScenarioFlags,
} from '../../flags/live.js';
import { collect } from '../../flags/option.js';
import { withResultFlags } from '../../flags/result.js';
import type { TrustedKeysFlags } from '../../flags/signing.js';
import { prepareTests } from '../conversation/test-flags.js';
import { addChangeFlags, type ChangeFlags, readSides } from './verify.js';

interface Flags
  extends ChangeFlags,
    TrustedKeysFlags,
    LiveFlags,
    ScenarioFlags,
    JudgeFlags,
    Pick<EvidenceFlags, 'transcript' | 'roles'> {
  readonly contracts?: readonly string[];
  readonly fixtures?: readonly string[];
  readonly suite?: readonly string[];
  readonly saved?: readonly string[];
}

export const proveCommand: CommandDefinition<Flags> = withResultFlags<Flags>({
  name: 'prove',
  summary: 'give one verdict on contracts, fixtures and suites together',
  schema: 'prove.schema.json',
  verifiesContracts: true,
  configure(command) {
    command
      .option('--contracts <dir>', 'contracts to verify; repeatable', collect)
      .option('--fixtures <dir>', 'a folder with scenarios/ and audio/; repeatable', collect)
      .option('--suite <file>', 'a suite of conversation tests; repeatable', collect)
      .option('--saved <path>', "a saved run, such as a reporter's results file; repeatable", collect);
    addScenarioFlags(addTranscriptFlags(addChangeFlags(command)));
    // Here --after is a side of the change, and not the live setting.
    addJudgeFlags(addLiveFlags(command, ['repetitions', 'pass-rate', 'recordings']));
  },
  async run(flags) {
    const request = liveRequestFrom({ ...flags, after: undefined });
    const suites = new Map<string, TestSuite>();
    const listClaims = claimsFrom(flags, request, suites);
    const sources = listClaims(undefined).map(({ source }) => source);
    if (sources.length === 0)
      throw new HotatoError(
        'missing_input',
        'There is nothing to prove. Give --contracts DIR, --fixtures DIR, --suite FILE, --saved FILE, or --before DIR with --after DIR.',
      );
    const { parts, findings } = await withAgent(request, async (live) => {
      const parts = await prove(listClaims(live), flags.minEvidence);
      return { parts, findings: parts.flatMap(({ findings }) => findings) };
    });
    return {
      exitCode: exitCodeFor(tally(parts)),
      findings,
      requiredSuites: parts.flatMap(({ kind, source, findings }) => {
        const suite = kind === 'suite' ? suites.get(source) : undefined;
        return suite?.requiredForRelease ? { name: suite.id, findings } : [];
      }),
      name: 'hotato prove',
      inputs: sources,
      page: { kind: 'Proof', subject: sources.join(', '), stack: flags.stack },
      text: () => renderProof(parts),
      json: () => toProofJson(parts),
    };
  },
});

/** Checks the flags at once, and gives the claims when the agent can be called. Each suite that they read goes into `read`. */
function claimsFrom(
  flags: Flags,
  request: LiveRequest | undefined,
  read: Map<string, TestSuite>,
): (live: LiveSettings | undefined) => Claim[] {
  const { contracts = [], fixtures = [], suite = [], saved = [], before, after, scenarios } = flags;
  if (request && contracts.length + fixtures.length + suite.length === 0)
    throw new HotatoError(
      'usage_error',
      `${request.spelt.agent} has nothing to play. Add --contracts, --fixtures or --suite.`,
    );
  if ([...contracts, ...fixtures, ...suite, ...saved].includes(''))
    throw new HotatoError('missing_input', 'A flag was given an empty name. Name a path, or leave the flag out.');
  const each = (
    kind: Claim['kind'],
    sources: readonly string[],
    check: (source: string) => ReturnType<Claim['check']>,
  ) => sources.map((source): Claim => ({ kind, source, check: () => check(source) }));
  const change = (before ?? after ?? scenarios) === undefined ? [] : [`${before ?? '?'} → ${after ?? '?'}`];
  if (contracts.length === 0) refuseIdleFlags(flags, ['transcript', 'roles'], 'contracts. Add --contracts DIR');
  if (contracts.length + suite.length + change.length === 0)
    refuseIdleFlags(flags, ['trustedKeys'], 'contracts. Add --contracts DIR');
  if (suite.length === 0) refuseIdleFlags(flags, ['gateJudge', 'judgeModel', 'speak'], 'a suite. Add --suite FILE');
  if (change.length === 0) refuseIdleFlags(flags, CHANNEL_KEYS, 'the recordings of a change. Add --before and --after');
  if (change.length + fixtures.length === 0)
    refuseIdleFlags(flags, ['threshold'], 'fixtures or a change, as a contract has its own. Add --fixtures DIR');
  return (live) => [
    ...each('contracts', contracts, (dir) =>
      runChecks([{ kind: 'contracts', roots: [dir], transcript: flags.transcript, roles: flags.roles }], { live }),
    ),
    ...each('fixtures', fixtures, (name) => {
      const settings = { stack: flags.stack, thresholds: resolveThresholds(flags.threshold) };
      return runChecks([{ kind: 'fixtures', name, folders: foldersIn(name), ...settings }], { live });
    }),
    ...each('suite', suite, (path) => {
      const loaded = loadSuite(path);
      read.set(path, loaded);
      return prepareTests(loaded.tests, { ...flags, passRate: live?.passRate })(live);
    }),
    ...claimSavedRuns(saved),
    ...each('change', change, async () => {
      const [earlier, later] = await readSides(flags, fixtures.length > 0);
      const { findings, warnings, pairs } = verifyChange(earlier.findings, later.findings);
      const trade = findTrade(pairs);
      return { findings, warnings: trade ? [describeTrade(trade), ...warnings] : warnings };
    }),
  ];
}
