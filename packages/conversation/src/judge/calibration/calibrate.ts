import { type ExitCode, exitCodeFor, fingerprint, HotatoError, type Status, tally } from '@hotato/base';
import { sha256 } from '@hotato/core';
import type { Rubric } from '@hotato/schema';
import { toStatus } from '../../assertions/check.js';
import { judgeRubrics } from '../judge-rubrics.js';
import type { JudgeOptions } from '../options.js';
import type { RubricResult } from '../result.js';
import { type BoundVerdict, type CalibrationBounds, checkBounds } from './bounds.js';
import { type CalibrationFigures, type LabelAndVerdict, measureFigures } from './figures.js';
import type { CalibrationCall } from './labelled-calls.js';

export interface CalibrationOptions extends CalibrationBounds {
  readonly judge: JudgeOptions;
  /** The share of the calls with no `split` that is held out. Nothing is trained, so the default is all of them. */
  readonly heldOutPct?: number;
  /** Those that a gate would ask. One with no labelled call meets no bound. */
  readonly rubrics?: readonly Rubric[];
  readonly onProgress?: (done: number) => void;
}

export interface CalibratedCall extends Pick<CalibrationCall, 'id' | 'file' | 'rubric' | 'label'> {
  readonly isHeldOut: boolean;
  readonly result: RubricResult;
  /** Null if the judge failed or was not asked. Neither is an abstention, and no figure counts it. */
  readonly verdict: Status | null;
  /** The id of an earlier call that put the very same question to the judge. */
  readonly repeats?: string;
}

/** One wording of one rubric, by one model. A judge that is good at one criterion may be poor at the next. */
interface RubricCalibration {
  readonly id: string;
  readonly model: string | null;
  readonly figures: CalibrationFigures;
  readonly bounds: readonly BoundVerdict[];
}

export interface Calibration {
  readonly calls: readonly CalibratedCall[];
  /** Of the held-out calls, as those of each rubric are. */
  readonly figures: CalibrationFigures;
  /** Of the others, on which a rubric may have been worded. */
  readonly trainFigures: CalibrationFigures;
  readonly rubrics: readonly RubricCalibration[];
  readonly exitCode: ExitCode;
}

const MAX_ERRORS_IN_A_ROW = 3;

/** Asks the judge about each call as a gate would, and compares its verdicts with the labels. */
export async function calibrate(
  labelled: readonly CalibrationCall[],
  options: CalibrationOptions,
): Promise<Calibration> {
  if (!labelled.some((each) => isHeldOut(each, options)))
    throw new HotatoError(
      'missing_input',
      'No call is held out, so there is nothing to measure on. Raise --held-out-pct, or give some "split": "held_out".',
    );
  const calls = markRepeats(await judgeEach(labelled, options));
  const heldOut = calls.filter((call) => call.isHeldOut);
  if (heldOut.every(({ result }) => result.model === null)) {
    const [{ file, result }] = heldOut as [CalibratedCall];
    throw new HotatoError('missing_input', `The judge was asked about no call. ${file}: ${result.reason}`);
  }
  const rubrics = groupByRubric(calls, options.rubrics).map((group) => calibrateRubric(group, options));
  const errors = calls
    .filter(({ result }) => result.status === 'ERROR')
    .map(() => ({ status: 'inconclusive' as const }));
  const outcomes = [...rubrics.flatMap(({ bounds }) => bounds), ...errors];
  return {
    calls,
    figures: measure(heldOut),
    trainFigures: measure(calls.filter((call) => !call.isHeldOut)),
    rubrics,
    exitCode: outcomes.length > 0 ? exitCodeFor(tally(outcomes)) : 0,
  };
}

function isHeldOut({ id, split }: CalibrationCall, { heldOutPct = 100 }: CalibrationOptions): boolean {
  return split ? split === 'held_out' : Number.parseInt(sha256(id).slice(0, 8), 16) % 100 < heldOutPct;
}

async function judgeEach(labelled: readonly CalibrationCall[], options: CalibrationOptions): Promise<CalibratedCall[]> {
  const calls: CalibratedCall[] = [];
  let errorsInARow = 0;
  for (const each of labelled) {
    options.onProgress?.(calls.length);
    const { id, file, rubric, label, call } = each;
    const [result] = (await judgeRubrics([rubric], call, options.judge)) as [RubricResult];
    errorsInARow = result.status === 'ERROR' ? errorsInARow + 1 : 0;
    if (errorsInARow === Math.min(MAX_ERRORS_IN_A_ROW, labelled.length))
      throw new HotatoError(
        'backend_unavailable',
        `The judge keeps failing, so nothing was measured. ${result.reason}`,
      );
    const verdict = result.status === 'ERROR' || result.model === null ? null : toStatus(result.status);
    calls.push({ id, file, rubric, label, isHeldOut: isHeldOut(each, options), result, verdict });
  }
  return calls;
}

function markRepeats(calls: readonly CalibratedCall[]): CalibratedCall[] {
  const firsts = new Map<string, string>();
  return calls.map((call) => {
    const { model, promptSha256 } = call.result;
    const question = `${promptSha256} ${model}`;
    const repeats = firsts.get(question);
    if (promptSha256 !== null && repeats === undefined) firsts.set(question, call.id);
    return { ...call, repeats };
  });
}

interface Group {
  readonly rubric: Rubric;
  readonly calls: CalibratedCall[];
}

function groupByRubric(calls: readonly CalibratedCall[], expected: readonly Rubric[] = []): Group[] {
  const groups = new Map<string, Group>();
  function findGroup(rubric: Rubric): Group {
    const { id, criterion, evidence, examples, evaluation } = rubric;
    const key = fingerprint([id, criterion.trim(), evidence, examples, evaluation?.model, evaluation?.repetitions]);
    const group = groups.get(key) ?? { rubric, calls: [] };
    groups.set(key, group);
    return group;
  }
  expected.filter(({ kind }) => kind === 'judge_rubric').forEach(findGroup);
  for (const call of calls) findGroup(call.rubric).calls.push(call);
  return [...groups.values()];
}

function calibrateRubric({ rubric, calls }: Group, bounds: CalibrationBounds): RubricCalibration {
  const figures = measure(calls.filter((call) => call.isHeldOut));
  const model = calls.find(({ result }) => result.model !== null)?.result.model ?? null;
  return { id: rubric.id, model, figures, bounds: checkBounds(figures, bounds, findDoubt(calls)) };
}

/** What makes the interval look narrower, or the sample kinder, than it is. */
function findDoubt(calls: readonly CalibratedCall[]): string | undefined {
  const copy = calls.find(({ repeats }) => repeats !== undefined);
  if (copy) return `${copy.id} is the same call as ${copy.repeats}, and a copy is no further evidence. Remove it.`;
  const failed = calls.find(({ isHeldOut, result }) => isHeldOut && result.status === 'ERROR');
  return failed && `The judge failed on ${failed.id}, which may have been a mistake too. Run this again.`;
}

const measure = (calls: readonly CalibratedCall[]): CalibrationFigures =>
  measureFigures(calls.filter((call): call is CalibratedCall & LabelAndVerdict => call.verdict !== null));
