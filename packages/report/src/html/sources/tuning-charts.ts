import { counted } from '@hotato/base';
import { describeSettings, type Tuned, type TunedSettings } from '@hotato/tune';
import { countStandings, isSameChoice, LANES, listTunedExpectations } from '../../tune-counts.js';
import type { Chart, ChartPoint, Scatter, Strips } from '../charts/chart.js';

/** The whole space at a glance, if it has several settings, and then a cut through it along each. */
export function chartTrade(tuned: Tuned): Chart[] {
  const anchor = tuned.best ?? (tuned.closest[0] ?? tuned.trials[0])?.settings;
  const varied = Object.keys(tuned.space).filter((name) => (tuned.space[name]?.length ?? 0) > 1);
  if (!anchor) return [];
  return [...(varied.length > 1 ? chartSpace(tuned) : []), ...varied.map((name) => chartSetting(tuned, name, anchor))];
}

function chartSetting(tuned: Tuned, setting: string, anchor: TunedSettings): Strips {
  const { [setting]: _, ...held } = anchor;
  const choices = [...tuned.trials, ...tuned.untried].filter(({ settings }) => isSameChoice(held, settings));
  const expectations = listTunedExpectations(tuned);
  const holding = Object.keys(held).length > 0 ? ` The other settings stay at ${describeSettings(held)}.` : '';
  return {
    kind: 'strips',
    title: `What passes, by ${setting}`,
    note: `Each bar is all the contracts of one label. A value will do only if every bar above it passes from foot to top.${holding}`,
    axis: setting,
    lanes: expectations.map((expect) => LANES[expect].toLowerCase()),
    columns: (tuned.space[setting] ?? []).flatMap((value) => {
      const trial = choices.find(({ settings }) => settings[setting] === value);
      if (!trial) return [];
      return {
        label: String(value),
        flag: isSameChoice(trial.settings, tuned.best) ? 'best' : undefined,
        bars: expectations.map((expect) => countStandings(tuned, trial, expect)),
      };
    }),
  };
}

/** A choice is put where it would be if all that is not known to fail passed, so an empty goal is out of reach. */
function chartSpace(tuned: Tuned): Scatter[] {
  const holdCount = tuned.fixtures.filter(({ expect }) => expect === 'hold').length;
  const others = listTunedExpectations(tuned)
    .flatMap((expect) => (expect === 'hold' ? [] : LANES[expect].toLowerCase()))
    .join(' and ');
  const x = { name: 'holds that pass', max: holdCount };
  const y = { name: `${others} that pass`, max: tuned.fixtures.length - holdCount };
  if (x.max === 0 || y.max === 0) return [];
  const places = new Map<string, Omit<ChartPoint, 'description'>>();
  for (const trial of [...tuned.trials, ...tuned.untried]) {
    const [holds, yields] = [countStandings(tuned, trial, 'hold'), countStandings(tuned, trial, 'yield', 'respond')];
    const place = { x: x.max - holds.failed - holds.inferredFail, y: y.max - yields.failed - yields.inferredFail };
    const isMeasured = holds.passed + holds.failed === x.max && yields.passed + yields.failed === y.max;
    const key = `${place.x} ${place.y}`;
    const earlier = places.get(key);
    places.set(key, { ...place, count: (earlier?.count ?? 0) + 1, isMeasured: isMeasured || !!earlier?.isMeasured });
  }
  return [
    {
      kind: 'scatter',
      title: 'The trade between yields and holds',
      note: 'Each number counts the choices of settings that can do this well at best. Only one at the goal can pass every contract.',
      x,
      y,
      points: [...places.values()].map((point) => ({
        ...point,
        description: `${counted(point.count, 'choice')}: at most ${point.y} of ${y.max} ${others}, and ${point.x} of ${x.max} holds.`,
      })),
    },
  ];
}
