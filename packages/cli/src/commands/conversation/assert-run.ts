import { type AssertionRun, INCONCLUSIVE_POLICIES } from '@hotato/conversation';
import { createCall } from '@hotato/core';
import { selectDetails } from '@hotato/findings';
import { HEADER, renderAssertionRun, toAssertJson } from '@hotato/report';
import { runChecks } from '@hotato/run';
import type { AssertRunJson, InconclusivePolicy } from '@hotato/schema';
import { Option } from 'commander';
import type { CommandDefinition } from '../../command.js';
import { addCallFlags, type CallFlags, hearEvidence, listEvidence } from '../../flags/evidence.js';
import { type CheckedOutcome, withResultFlags } from '../../flags/result.js';
import { addTranscribeFlags, type TranscribeFlags, transcriberFrom } from '../../flags/transcribe.js';
import { withTranscription } from '../../output/transcription.js';

interface Flags extends CallFlags, TranscribeFlags {
  readonly assertions: string;
  readonly inconclusivePolicy?: InconclusivePolicy;
}

export const assertRun: CommandDefinition<Flags> = withResultFlags<Flags>({
  name: 'assert run',
  summary: 'run a file of assertions on the evidence of one call',
  schema: 'assert-run.schema.json',
  configure(command) {
    command.requiredOption('--assertions <file>', 'the assertions, in YAML or JSON');
    addTranscribeFlags(addCallFlags(command)).addOption(
      new Option(
        '--inconclusive-policy <policy>',
        "what missing evidence does (default: the file's, else report)",
      ).choices(INCONCLUSIVE_POLICIES),
    );
  },
  async run(flags) {
    const { assertions: path, inconclusivePolicy: policy } = flags;
    const transcriber = transcriberFrom(flags);
    const call = (await hearEvidence(flags, transcriber)) ?? createCall({ name: 'no evidence', stack: 'generic' });
    const { findings } = await runChecks([{ kind: 'assertions', path, call, policy, names: listEvidence(flags) }]);
    const run = selectDetails(findings, 'assertion')[0]?.run as AssertionRun;
    const outcome: CheckedOutcome = {
      exitCode: run.exitCode,
      findings,
      name: 'assertions',
      page: { kind: 'Assertions', subject: path },
      text: () => renderAssertionRun(run),
      json: (): AssertRunJson => ({ ...HEADER, ...toAssertJson(run) }),
    };
    return withTranscription(outcome, transcriber, call);
  },
});
