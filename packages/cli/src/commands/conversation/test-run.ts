import { join } from 'node:path';
import { HotatoError, paragraphs } from '@hotato/base';
import { type ConversationResult, loadTest, type ScenarioChanges } from '@hotato/conversation';
import { selectDetails } from '@hotato/findings';
import { review } from '@hotato/findings/compare';
import { renderTest, toTestRunJson, toTierJson } from '@hotato/report';
import { renderHtml, toReviewPage } from '@hotato/report/html';
import type { TestRunJson } from '@hotato/schema';
import type { CommandDefinition } from '../../command.js';
import { refuseIdleFlags } from '../../flags/call.js';
import { addCallFlags, type CallFlags, hearEvidence, toEvidenceSources } from '../../flags/evidence.js';
import { describeLive, toLiveJson } from '../../flags/live.js';
import { type CheckedOutcome, withResultFlags } from '../../flags/result.js';
import { addTranscribeFlags, type TranscribeFlags, transcriberFrom } from '../../flags/transcribe.js';
import { addVariationFlags } from '../../flags/variation.js';
import { listenTo } from '../../output/result-files.js';
import { checkOut, evidenceFiles, jsonFile, saveRun } from '../../output/save-run.js';
import { withTranscription } from '../../output/transcription.js';
import { addTestFlags, runTests, type TestFlags } from './test-flags.js';

interface Flags extends TestFlags, CallFlags, TranscribeFlags, ScenarioChanges {
  readonly scenario?: string;
  readonly savePage?: boolean;
}

const PAGE = 'report.html';

export const testRun: CommandDefinition<Flags> = withResultFlags<Flags>({
  name: 'test run',
  summary: 'run a conversation test on a recorded call, on your agent or on a mock',
  exitCodes: {
    0: 'all passed',
    1: 'something failed or lacked its evidence',
    2: 'bad input, weak evidence, or missing evidence under the policy refuse',
  },
  schema: 'test-run.schema.json',
  verifiesContracts: true,
  configure(command) {
    addVariationFlags(
      addTestFlags(addTranscribeFlags(addCallFlags(command.argument('<file>', 'the test, in YAML or JSON')))),
    )
      .option('--scenario <file>', "play this in place of the test's own, such as the lines that a model saved")
      .option('--save-page', `put the report in --out too, as ${PAGE}`);
  },
  nameAgent: ({ agent }) => agent,
  async run(flags, [path = '']) {
    const written = loadTest(path);
    const { scenario: scenarioPath = written.scenarioPath, repetitions, seed } = flags;
    const test = {
      ...written,
      scenarioPath,
      repetitions: repetitions ?? written.repetitions,
      scenarioChanges: { repetitions, seed },
    };
    if (flags.savePage && flags.out === undefined)
      throw new HotatoError('missing_input', 'The page goes in a saved run. Add --out DIR, or use --html FILE.');
    checkOut(flags);
    const transcriber = transcriberFrom(flags);
    const evidence = await hearEvidence(flags, transcriber);
    if (flags.scenario === '' || (flags.scenario && evidence))
      throw new HotatoError('mode_conflict', "Give either a call's evidence or --scenario with the path of a file.");
    if (evidence || !scenarioPath)
      refuseIdleFlags(flags, ['seed'], "the runs of a scenario. Give one in place of a call's evidence");
    const findings = await runTests([test], flags, evidence);
    const result = selectDetails(findings, 'test')[0]?.result as ConversationResult;
    const { agent = test.agent } = flags;
    const calls = result.runs.map(({ call }) => call);
    const json = (): TestRunJson => ({
      ...toTestRunJson(result, agent),
      ...toLiveJson(flags, calls),
      ...toTierJson(findings),
    });
    const page = { kind: 'Conversation test', subject: test.id, files: evidence && toEvidenceSources(flags) };
    if (flags.out !== undefined) {
      const files = [jsonFile('result.json', json()), ...evidenceFiles(calls)];
      if (flags.savePage) files.push([PAGE, renderHtml(toReviewPage(review({ findings }), page))]);
      saveRun(flags.out, { id: test.id, agent, origin: result.origin }, files);
    }
    const outcome: CheckedOutcome = {
      exitCode: result.exitCode,
      text: () =>
        paragraphs(
          renderTest(result),
          describeLive(flags, calls),
          flags.savePage && listenTo(join(flags.out ?? '', PAGE)),
        ),
      json,
      findings,
      name: test.id,
      inputs: [test.scenarioPath],
      page,
    };
    return withTranscription(outcome, transcriber, evidence);
  },
});
