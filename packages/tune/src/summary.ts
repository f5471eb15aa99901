import { counted, joinWithAnd, oneLine } from '@hotato/base';
import type { OptionNames } from './options.js';
import type { Trial, Tuned, TunedSettings } from './tuned.js';

type Found = Omit<Tuned, 'summary' | 'warnings'>;

/** What else a search has learnt. */
export interface SearchNotes {
  /** The fixtures that fail with every choice. */
  readonly unreachable: readonly string[];
  /** Those whose verdicts fit no slope. */
  readonly erratic: readonly string[];
  readonly hasNoEffect: boolean;
  /** How many choices more calls could settle. */
  readonly open: number;
}

const CHECK_THE_FUNCTION = 'Check that the function hands them on, and that the agent reads them.';

/** Such as `minDuration: 300, mode: "vad"`. */
export const describeSettings = (settings: TunedSettings): string =>
  oneLine(
    Object.entries(settings)
      .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
      .join(', '),
  );

const listIds = (ids: readonly string[]): string => oneLine(joinWithAnd(ids));

const failedWhenRepeated = ({ results }: Trial): boolean =>
  results.some(({ isConfirmation, status }) => isConfirmation && status === 'fail');

export function summariseSearch(found: Found, notes: SearchNotes, spelt: OptionNames): string {
  const { best, margin, trials, untried, fixtures, maxCalls } = found;
  const all = fixtures.length === 1 ? `the ${spelt.fixture}` : `every ${spelt.fixture}`;
  switch (found.outcome) {
    case 'found':
      return `With ${describeSettings(best ?? {})}, ${all} passes, and that held in ${counted(margin?.confirmations ?? 0, 'fresh repetition')}.`;
    case 'trade':
      if (trials.some(failedWhenRepeated))
        return `No threshold will do among these settings: those that passed at first failed when repeated. ${describeProof(found, spelt)} If they lie between too eager and too slow, ${describeCure(found)}. Otherwise, find out why it varies from call to call, or allow for that with ${spelt.passRate}.`;
      return `No threshold will do among these settings: what cures one failure causes another. ${describeProof(found, spelt)} ${adviseOnTrade(found)}`;
    case 'out-of-reach':
      return `None of these settings passes ${listIds(notes.unreachable)}. ${describeProof(found, spelt)} Try a wider range, or look for a cause that these settings do not touch.`;
    case 'no-effect':
      return `The settings changed nothing: the agent failed ${listIds(notes.unreachable)} in the same way with each of the ${trials.length} choices that were tried. ${CHECK_THE_FUNCTION} If so, try a wider range, or look for another cause.`;
    case 'limit':
      return `The limit of ${counted(maxCalls, 'call')} ran out before any settings were confirmed or all were ruled out. Of ${counted(trials.length + untried.length, 'choice')}, ${trials.length} got a call. Raise ${spelt.maxCalls}, or try fewer values.`;
    case 'inconclusive':
      return `No settings were confirmed, and calls with no verdict leave it open whether any would pass. ${describeFirstDoubt(trials)}`;
  }
}

/** Which failures were seen, and which only follow from them. */
function describeProof({ trials, untried }: Found, spelt: OptionNames): string {
  const [seen, choices] = [trials.filter(({ failed }) => failed > 0).length, trials.length + untried.length];
  if (seen === choices) return 'Every choice failed in a call.';
  return `Of ${choices} choices, ${seen} failed in a call. The other ${choices - seen} are inferred to fail, since they go further in a direction that failed; ${spelt.exhaustive} calls them too.`;
}

const describeCure = ({ fixtures }: Pick<Found, 'fixtures'>): string =>
  fixtures.some(({ expect }) => expect === 'hold')
    ? 'the agent needs something that tells "mhm" from "stop", such as a list of words or a model'
    : 'the agent needs something that tells a pause from the end of a turn, such as a turn detector';

/** Unless some choice fails from both sides at once, the two sides may leave a gap that the steps jumped over. */
function adviseOnTrade({ trials, untried, fixtures }: Found): string {
  const failsBothWays = ({ failures, inferred }: Trial): boolean => {
    const labels = fixtures
      .filter(({ id }) => [...failures, ...inferred.failures].includes(id))
      .map(({ expect }) => expect);
    return labels.includes('yield') && labels.includes('hold');
  };
  const cure = describeCure({ fixtures });
  if ([...trials, ...untried].some(failsBothWays)) return `Some choices fail from both sides, so ${cure}.`;
  return `A value between the closest choices may still pass, so try smaller steps there. If none does, ${cure}.`;
}

function describeFirstDoubt(trials: readonly Trial[]): string {
  const [first] = trials.flatMap(({ settings, results }) =>
    results.filter(({ status }) => status === 'inconclusive').map((result) => ({ settings, ...result })),
  );
  return first ? `With ${describeSettings(first.settings)}, ${oneLine(`${first.id} got none. ${first.reason}`)}` : '';
}

export function warnOfSearch({ outcome, trials, maxCalls }: Found, notes: SearchNotes, spelt: OptionNames): string[] {
  const results = trials.flatMap((trial) => trial.results);
  const doubts = results.filter(({ status }) => status === 'inconclusive').length;
  const [fallen, ...others] = trials.filter(failedWhenRepeated);
  return [
    outcome === 'found' &&
      notes.open > 0 &&
      `The limit of ${maxCalls} calls left ${counted(notes.open, 'choice')} unsettled, so another may have more room. Raise ${spelt.maxCalls} to see.`,
    outcome === 'found' &&
      notes.hasNoEffect &&
      `The agent did the same with every choice, so the settings may not be reaching it. ${CHECK_THE_FUNCTION}`,
    fallen !== undefined &&
      `With ${describeSettings(fallen.settings)}, ${listIds(fallen.failures)} passed at first, and then failed when repeated.${others.length > 0 ? ` So did a ${spelt.fixture} with ${counted(others.length, 'other choice')}.` : ''}`,
    notes.erratic.length > 0 &&
      `The verdicts on ${listIds(notes.erratic)} do not follow the settings in one direction, so they were called and not inferred. If the agent varies from call to call, add repetitions.`,
    outcome !== 'inconclusive' &&
      doubts > 0 &&
      `${doubts} of ${results.length} replays had no verdict, and counted as neither a pass nor a failure. ${describeFirstDoubt(trials)}`,
  ].filter((warning) => warning !== false);
}
