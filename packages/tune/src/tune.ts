import { checkOptions, checkValue, FUNCTION } from '@hotato/base';
import { CallBudget } from './call-budget.js';
import { conclude } from './conclude.js';
import { requireTunable } from './fixtures.js';
import { type OptionNames, TUNE_RULES, type TunableAgent, type TuneOptions } from './options.js';
import { ReplayExaminer } from './replay-examiner.js';
import { Grid } from './search/grid.js';
import { searchGrid } from './search/search.js';
import { readSpace, type SettingsIn, type SettingsSpace } from './space.js';
import type { Tuned, TunedSettings, Tuning } from './tuned.js';

/** Up to this many calls, inference would save too little to be worth its assumptions. */
const FEW_CALLS = 24;

const IN_A_TEST: OptionNames = {
  owner: 'tune()',
  fixture: 'fixture',
  maxCalls: '"maxCalls"',
  exhaustive: '"exhaustive: true"',
  passRate: '"repetitions" and "passRate"',
};

/**
 * Replays fixtures over a space of settings, and gives the settings that pass them all with the widest margin. If none
 * does, `best` is null and `summary` says why.
 * @example
 * const tuned = await tune(
 *   ({ minSpeechMs }) => twilioStream('ws://127.0.0.1:3000', { customParameters: { minSpeechMs: String(minSpeechMs) } }),
 *   { settings: { minSpeechMs: { min: 100, max: 900, step: 100 } }, fixtures: loadFixtures('contracts') },
 * );
 * expect(tuned.best, tuned.summary).not.toBeNull();
 */
export async function tune<const Space extends SettingsSpace>(
  agent: TunableAgent<SettingsIn<Space>>,
  options: TuneOptions<Space>,
): Promise<Tuned<SettingsIn<Space>>> {
  checkValue('The first argument of tune()', agent, {
    ...FUNCTION,
    wanted: 'a function that takes the settings and returns a transport',
  });
  checkOptions('tune()', options, TUNE_RULES);
  checkValue('"fixtures" in tune()', options.fixtures, TUNE_RULES.fixtures);
  const { tuned } = await tuneAgent(agent as TunableAgent<TunedSettings>, options, IN_A_TEST);
  return tuned as Tuned<SettingsIn<Space>>;
}

/** Tests and the command line both tune here. */
export async function tuneAgent(
  agent: TunableAgent<TunedSettings>,
  options: TuneOptions,
  spelt: OptionNames,
): Promise<Tuning> {
  const grid = new Grid(readSpace(options.settings, spelt.owner));
  requireTunable(options.fixtures);
  const budget = new CallBudget(grid.points.length, options, spelt);
  const examiner = new ReplayExaminer(grid, agent, options, budget);
  const isSmall = budget.exhaustive <= FEW_CALLS && budget.leavesEnoughAfter(budget.exhaustive);
  const ending = await searchGrid(grid, examiner, !(options.exhaustive ?? isSmall));
  return conclude({ grid, examiner, budget, ending }, options, spelt);
}
