import { counted, indent, oneLine, paragraphs, seconds, section, shellPath, shellWord, table } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { describeSettings, type Margin, type Trial, type Tuned } from '@hotato/tune';
import { countByLabel, isSameChoice, type LabelCount } from '../tune-counts.js';
import { drawTrade } from './trade-chart.js';

/** What was tuned, as the user named it. */
interface Source {
  readonly dir?: string;
  readonly suite?: string;
  readonly config?: string;
}

const MAX_ROWS = 20;
const MAX_NAMED = 3;

export function renderTuning(tuned: Tuned, source: Source): string {
  const { best, margin, summary, closest, warnings, calls, exhaustiveCalls } = tuned;
  return paragraphs(
    renderTable(tuned),
    drawTrade(tuned),
    ...closest.map(explainClosest),
    ...warnings.map((warning) => `Warning: ${warning}`),
    `It placed ${counted(calls, 'call')}.${calls < exhaustiveCalls ? ` To try everything would take ${exhaustiveCalls}.` : ''}`,
    [summary, ...(margin ? describeMargin(margin) : [])].join('\n'),
    best && `Give the agent these settings, and then check it:\n${indent(listChecks(source).join('\n'))}`,
  );
}

function listChecks({ dir, suite, config }: Source): string[] {
  const agent = config === undefined ? '--live' : `--config ${shellWord(config)}`;
  const commands = [dir && `contract verify ${shellPath(dir)}`, suite && `run --suite ${shellWord(suite)}`];
  return commands.flatMap((command) => (command ? hotatoCommand(`${command} ${agent}`) : []));
}

function renderTable(tuned: Tuned): string | false {
  const { trials, best, closest, space } = tuned;
  if (trials[0] === undefined) return false;
  const isBest = ({ settings }: Trial): boolean => isSameChoice(settings, best);
  const isKey = (trial: Trial): boolean =>
    isBest(trial) || closest.some(({ settings }) => isSameChoice(settings, trial.settings));
  const rank = (trial: Trial): number => (isKey(trial) ? -1 : trial.failed + trial.inferred.failures.length);
  const kept = new Set(trials.toSorted((one, other) => rank(one) - rank(other)).slice(0, MAX_ROWS));
  const rows = trials
    .filter((trial) => kept.has(trial))
    .map((trial) => [
      ...Object.values(trial.settings).map(String),
      ...countByLabel(tuned, trial).map(describeCount),
      isBest(trial) ? 'the winner' : describeTrial(trial),
    ]);
  const head = [...Object.keys(space), ...countByLabel(tuned, trials[0]).map(({ name }) => name), ''];
  const counts = [...kept].flatMap((trial) => countByLabel(tuned, trial));
  const notes = [
    counts.some(({ inferred }) => inferred > 0) && '* Inferred, at least in part, from the calls with other settings.',
    counts.some(({ unknown }) => unknown > 0) && '? Some were not needed, or had no verdict.',
    kept.size < trials.length &&
      `These are the best ${kept.size} of ${trials.length} trials. --format json has them all.`,
  ];
  return [...table([head, ...rows]), ...notes.filter(Boolean)].join('\n');
}

function describeCount({ passed, total, inferred, unknown }: LabelCount): string {
  if (unknown === total) return '?';
  return `${passed} of ${total}${inferred > 0 ? '*' : ''}${unknown > 0 ? '?' : ''}`;
}

function describeTrial({ failures, undecided, inferred }: Trial): string {
  const name = (ids: readonly string[]): string =>
    ids.slice(0, MAX_NAMED).join(', ') + (ids.length > MAX_NAMED ? ` and ${ids.length - MAX_NAMED} more` : '');
  if (failures.length > 0) return `fails ${name(failures)}`;
  if (inferred.failures.length > 0) return `inferred to fail ${name(inferred.failures)}`;
  return undecided.length > 0 ? `no verdict on ${name(undecided)}` : '';
}

function explainClosest({ settings, results }: Trial): string | false {
  const failures = results.filter(({ status }) => status === 'fail');
  return section(
    `Closest: ${describeSettings(settings)}`,
    failures.flatMap(({ id, reason, recording }) => [
      oneLine(`FAIL ${id}: ${reason}`),
      ...(recording ? [indent(`Listen: ${oneLine(recording)}`)] : []),
    ]),
  );
}

function describeMargin({ room, slackSec }: Margin): string[] {
  return [
    ...room.map(({ setting, from, to }) =>
      oneLine(
        from === to
          ? `No other value of ${setting} next to it is known to pass, so it has little room.`
          : `${setting} has room from ${from} to ${to}.`,
      ),
    ),
    ...(slackSec === null ? [] : [`The closest call was ${seconds(slackSec)} inside its bound.`]),
  ];
}
