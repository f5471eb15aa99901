import { loadCall } from '@hotato/api';
import { HotatoError, oneLine, paragraphs, quoteCommand, shellPath } from '@hotato/base';
import { findOwnKey, readKeys, requireOwnKey, type SigningKey, signRecord } from '@hotato/contracts';
import { judgeRubrics, readRubrics, rubricExitCode } from '@hotato/conversation';
import { HEADER, renderRubricResults, toRubricJson } from '@hotato/report';
import type { RubricRunJson } from '@hotato/schema';
import type { CommandDefinition } from '../command.js';
import { addTranscriptFlags, type EvidenceFlags } from '../flags/evidence.js';
import { addJudgeFlags, type JudgeFlags, judgeFrom } from '../flags/judge.js';
import { withJsonOutFlag } from '../flags/out.js';
import { refuseOverwritingInput } from '../output/overwriting.js';

interface Flags extends Omit<EvidenceFlags, 'state'>, JudgeFlags {
  readonly rubrics: string;
  readonly sign?: boolean;
  readonly out?: string;
}

const ADVISORY = 'These results are advisory. Add --gate-judge to let them decide the exit code.';
const AT_THE_GATE = [
  'Gate passed.',
  'Gate failed.',
  'No verdict: with --gate-judge, every rubric must be judged and pass.',
] as const;

/** Undefined leaves it to the shared key. */
const chooseSigner = (): SigningKey | undefined => (readKeys(null).shared ? findOwnKey() : requireOwnKey());

const describeSigned = (out?: string): string =>
  out === undefined
    ? 'Only the JSON holds the signature. To keep it, add --out FILE or --format json.'
    : `The signed verdict is in ${oneLine(out)}. ${quoteCommand(`rubric verify ${shellPath(out)}`)} checks it.`;

export const rubricRun: CommandDefinition<Flags> = withJsonOutFlag<Flags>({
  name: 'rubric run',
  summary: 'ask a model whether a call meets your rubrics',
  schema: 'rubric-run.schema.json',
  configure(command) {
    addTranscriptFlags(command.requiredOption('--rubrics <file>', 'the rubrics, in YAML or JSON'));
    addJudgeFlags(command.option('--trace <file>', "a trace of the agent's tool calls and other events")).option(
      '--sign',
      'sign the JSON with your key, for "rubric verify" to check',
    );
  },
  async run(flags) {
    const { transcript, trace, roles, sign, out, gateJudge: gated = false } = flags;
    const rubrics = readRubrics(flags.rubrics);
    if ((transcript ?? trace) === undefined)
      throw new HotatoError('missing_input', 'Name the evidence to judge: --transcript FILE, --trace FILE, or both.');
    if (out !== undefined) refuseOverwritingInput(out, [flags.rubrics, transcript, trace]);
    const signer = sign ? chooseSigner() : undefined;
    // Judging is this command's job, so a model that only the file names is asked too.
    const results = await judgeRubrics(rubrics, loadCall({ transcript, trace, roles }), judgeFrom(flags) ?? {});
    const exitCode = rubricExitCode(results, { gated });
    const plain: RubricRunJson = { ...HEADER, ...toRubricJson(results, { gated }) };
    const document = sign ? (signRecord(plain, signer) ?? plain) : plain;
    return {
      exitCode,
      text: () =>
        paragraphs(renderRubricResults(results), gated ? AT_THE_GATE[exitCode] : ADVISORY, sign && describeSigned(out)),
      json: () => document,
    };
  },
});
