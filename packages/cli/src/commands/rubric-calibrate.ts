import { HotatoError, numberBetween, reportProgress, wholeNumberBetween } from '@hotato/base';
import { calibrate, readLabelledCalls, readRubrics } from '@hotato/conversation';
import { renderCalibration, toCalibrationJson } from '@hotato/report';
import type { CommandDefinition } from '../command.js';
import { addJudgeFlags, type JudgeFlags, judgeFrom } from '../flags/judge.js';
import { toNumberParser } from '../flags/option.js';
import { withJsonOutFlag } from '../flags/out.js';

interface Flags extends JudgeFlags {
  readonly labeled: string;
  readonly rubrics?: string;
  readonly heldOutPct?: number;
  readonly maxFalsePassRate?: number;
  readonly minAgreement?: number;
  readonly out?: string;
}

/** No number of calls can show a share of 0 or 1. */
const SHARE = numberBetween(0.001, 0.999, 'a share from 0.001 to 0.999 (not a percentage), such as 0.1 or 0.9');

export const rubricCalibrate: CommandDefinition<Flags> = withJsonOutFlag<Flags>({
  name: 'rubric calibrate',
  summary: 'measure how often a judge agrees with your own labels',
  schema: 'rubric-calibration.schema.json',
  exitCodes: {
    0: 'measured, and within any bounds',
    1: 'a bound is missed',
    2: 'bad input, a judge that broke, or too few calls to show a bound',
  },
  configure(command) {
    command
      .requiredOption('--labeled <dir>', 'a file for each call, with its rubric, transcript and your label')
      .option('--rubrics <file>', 'take each rubric from this file, by its id')
      .option(
        '--held-out-pct <percent>',
        'measure on this many in 100 of the calls that have no split (default: all)',
        toNumberParser(wholeNumberBetween(0, 100)),
      )
      .option(
        '--max-false-pass-rate <share>',
        'exit 0 only if the calls show that false passes are at most this common',
        toNumberParser(SHARE),
      )
      .option(
        '--min-agreement <share>',
        'exit 0 only if the calls show that agreement is at least this high',
        toNumberParser(SHARE),
      );
    addJudgeFlags(command, 'not needed here, since a bound decides the exit code; it is refused without a bound');
  },
  async run(flags) {
    const { labeled, heldOutPct, maxFalsePassRate, minAgreement } = flags;
    if (flags.gateJudge && (maxFalsePassRate ?? minAgreement) === undefined)
      throw new HotatoError(
        'missing_input',
        '--gate-judge needs a bound here. Add one, as in --max-false-pass-rate 0.1.',
      );
    const rubrics = flags.rubrics === undefined ? undefined : readRubrics(flags.rubrics);
    const labelled = readLabelledCalls(labeled, rubrics);
    const calibration = await calibrate(labelled, {
      judge: judgeFrom(flags) ?? {},
      rubrics,
      heldOutPct,
      maxFalsePassRate,
      minAgreement,
      onProgress: (done) => reportProgress(`Judged ${done} of ${labelled.length} calls`),
    });
    return {
      exitCode: calibration.exitCode,
      text: () => renderCalibration(calibration),
      json: () => toCalibrationJson(calibration, flags.judgeProvider ?? 'ollama'),
    };
  },
});
