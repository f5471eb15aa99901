import { loadCall } from '@hotato/api';
import { HotatoError, paragraphs } from '@hotato/base';
import { judgeRubrics, readRubrics, rubricExitCode } from '@hotato/conversation';
import { HEADER, renderRubricResults, toRubricJson } from '@hotato/report';
import type { RubricRunJson } from '@hotato/schema';
import type { CommandDefinition } from '../command.js';
import { addTranscriptFlags, type EvidenceFlags } from '../flags/evidence.js';
import { addJudgeFlags, type JudgeFlags, judgeFrom } from '../flags/judge.js';

interface Flags extends Omit<EvidenceFlags, 'state'>, JudgeFlags {
  readonly rubrics: string;
}

const ADVISORY = 'These results are advisory. Add --gate-judge to let them decide the exit code.';
const AT_THE_GATE = [
  'Gate passed.',
  'Gate failed.',
  'No verdict: with --gate-judge, every rubric must be judged and pass.',
] as const;

export const rubricRun: CommandDefinition<Flags> = {
  name: 'rubric run',
  summary: 'ask a model whether a call meets your rubrics',
  schema: 'rubric-run.schema.json',
  configure(command) {
    addTranscriptFlags(command.requiredOption('--rubrics <file>', 'the rubrics, in YAML or JSON'));
    addJudgeFlags(command.option('--trace <file>', 'what the agent did: its tool calls and other events'));
  },
  async run(flags) {
    const { transcript, trace, roles, gateJudge: gated = false } = flags;
    const rubrics = readRubrics(flags.rubrics);
    if ((transcript ?? trace) === undefined)
      throw new HotatoError('missing_input', 'Name the evidence to judge: --transcript FILE, --trace FILE, or both.');
    // Judging is this command's job, so a model that only the file names is asked too.
    const results = await judgeRubrics(rubrics, loadCall({ transcript, trace, roles }), judgeFrom(flags) ?? {});
    const exitCode = rubricExitCode(results, { gated });
    return {
      exitCode,
      text: () => paragraphs(renderRubricResults(results), gated ? AT_THE_GATE[exitCode] : ADVISORY),
      json: (): RubricRunJson => ({ ...HEADER, ...toRubricJson(results, { gated }) }),
    };
  },
};
