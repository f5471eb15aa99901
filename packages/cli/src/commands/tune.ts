import { join } from 'node:path';
import { loadFixtures } from '@hotato/api';
import { paragraphs, reportProgress, wholeNumberBetween } from '@hotato/base';
import { bundledSuite, SUITE_LIST } from '@hotato/corpus';
import { exitCodeForTuning, renderTuning, toTuneJson } from '@hotato/report';
import { toTuningPage } from '@hotato/report/html';
import { type LiveRequest, tuneByConfig } from '@hotato/run';
import type { CommandDefinition } from '../command.js';
import { refuseIdleFlags } from '../flags/call.js';
import { addTranscriptFlags, type TranscriptFlags } from '../flags/evidence.js';
import { addLiveFlags, type LiveFlags, liveRequestFrom } from '../flags/live.js';
import { toNumberParser } from '../flags/option.js';
import { addTrustedKeysFlag, type TrustedKeysFlags } from '../flags/signing.js';
import { listenTo, savePage } from '../output/result-files.js';
import { checkReportPath } from './triage/shared.js';

interface Flags extends TranscriptFlags, TrustedKeysFlags, LiveFlags {
  readonly suite?: string;
  readonly maxCalls?: number;
  readonly confirmations?: number;
  readonly exhaustive?: boolean;
  readonly html?: string;
}

const LIVE = [
  ...(['config', 'agent-wait', 'repetitions', 'pass-rate'] as const),
  ...(['after', 'turn', 'concurrency', 'timeout', 'recordings'] as const),
];

export const tune: CommandDefinition<Flags> = {
  name: 'tune',
  summary: 'search for settings with which your agent passes its contracts',
  details:
    'It replays your contracts against the agent of hotato.config.ts, with the values that its "settings" lists.',
  examples: ['tune contracts --concurrency 8'],
  exitCodes: {
    0: 'settings were found',
    1: 'none of the settings passes every contract',
    2: 'bad input, or the calls were too few to decide',
  },
  schema: 'tune.schema.json',
  configure(command) {
    command
      .argument('[dir]', 'a folder of contracts or fixtures; with --suite, the default folder is left out', 'contracts')
      .option('--suite <name>', `also replay a bundled suite: ${SUITE_LIST}`)
      .option(
        '--max-calls <n>',
        'the most calls to place (default: 60 if they are billed, or else 1000)',
        toNumberParser(wholeNumberBetween(1, 1_000_000)),
      )
      .option(
        '--confirmations <n>',
        'how many more times the best settings must pass, to confirm them (default: 3)',
        toNumberParser(wholeNumberBetween(1, 1000)),
      )
      .option('--exhaustive', 'replay every contract with every choice of settings, and infer nothing')
      .option('--html <file>', 'write the trials and their chart, as one HTML file');
    addTrustedKeysFlag(addTranscriptFlags(addLiveFlags(command, LIVE)));
  },
  async run({ maxCalls, confirmations, exhaustive, suite, ...flags }, [given]) {
    const { transcript, roles, trustedKeys } = flags;
    const dir = given ?? (suite === undefined ? 'contracts' : undefined);
    if (dir === undefined)
      refuseIdleFlags(flags, ['transcript', 'roles', 'trustedKeys'], 'contracts. Name their folder');
    const asked = liveRequestFrom({ ...flags, live: true }, ['live', ...LIVE]) as LiveRequest;
    const request = { ...asked, spelt: { ...asked.spelt, agent: '"tune"' } };
    const fixtures = [
      ...(dir === undefined ? [] : loadFixtures(dir, { transcript, roles, trustedKeys })),
      ...(suite === undefined ? [] : bundledSuite(suite, {})),
    ];
    checkReportPath(flags, [dir, transcript, flags.config]);
    const tuning = await tuneByConfig(request, {
      ...{ fixtures, maxCalls, confirmations, exhaustive },
      recordings: join(request.replay.recordings, 'tune'),
      onProgress: ({ calls, maxCalls: limit, settled, choices }) =>
        reportProgress(`Tuning: ${settled} of ${choices} choices settled, in call ${calls} of at most ${limit}`),
    });
    const { tuned } = tuning;
    const reportPath =
      flags.html === undefined
        ? undefined
        : savePage(flags.html, () => toTuningPage(tuning, { subject: [dir, suite].filter(Boolean).join(' and ') }));
    return {
      exitCode: exitCodeForTuning(tuned),
      text: () => paragraphs(renderTuning(tuned, { dir, suite, config: flags.config }), listenTo(reportPath ?? null)),
      json: () => ({ ...toTuneJson(tuned), report_path: reportPath }),
    };
  },
};
