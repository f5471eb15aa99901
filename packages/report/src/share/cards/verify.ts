import { counted, percentile, quoteCommand, seconds } from '@hotato/base';
import type { SavedComparison } from '@hotato/schema';
import { html, type Markup } from '../../html/markup.js';
import { explainStandIns } from '../../names.js';
import { PANEL, refuseCard, type ShareCard } from '../card.js';
import { drawText } from '../text.js';

type Row = SavedComparison['per_fixture'][number];
type Side = 'before' | 'after';

const BAR = { x: 150, width: 690, height: 46, maxBlocks: 30 };
const TILE = { width: 324, y: 186, height: 114, gap: 22 };

const hasSameAudio = ({ before, after }: Row): boolean =>
  before.audio_provenance?.sha256 !== undefined && before.audio_provenance.sha256 === after.audio_provenance?.sha256;

/** Why it shows no improvement, if it does not. */
function findObjection(saved: SavedComparison): string | undefined {
  const count = (...results: Row['result'][]): number =>
    saved.per_fixture.filter(({ result }) => results.includes(result)).length;
  const [worse, unjudged, dropped] = [count('regressed', 'worse'), count('not_scorable'), saved.unpaired.only_before];
  if (worse > 0) return `${counted(worse, 'check')} got worse.`;
  if (saved.policy?.passed === false) return 'It does not meet its policy.';
  if (dropped.length > 0) return `It drops ${counted(dropped.length, 'check')}.`;
  if (count('fixed') === 0) return 'It fixed nothing.';
  if (unjudged > 0 || saved.exit_code === 2 || saved.evidence?.tier === 0) return 'It has no verdict on the change.';
  if (saved.exit_code === 1 && count('unchanged', 'improved') === 0)
    return 'It failed on something that a card would not show, such as a new check.';
  const fixed = saved.per_fixture.filter(({ result }) => result === 'fixed');
  if (fixed.some(hasSameAudio) || fixed.length !== saved.regression_axis.now_pass)
    return 'Some of what it fixed does not rest on a new call of its own.';
  if (fixed.some(({ before, after }) => before.passed || !after.passed)) return 'Its results contradict each other.';
  return undefined;
}

export function toVerifyCard(saved: SavedComparison, path: string): ShareCard {
  const objection = findObjection(saved);
  if (objection)
    throw refuseCard(
      path,
      `${objection} Only a comparison that improved has one: see ${quoteCommand('verify --help')}.`,
    );
  const { per_fixture: rows, claim, unpaired, pairs = [] } = saved;
  const fixed = rows.filter(({ result }) => result === 'fixed');
  const failed = rows.filter(({ before }) => !before.passed).length;
  const left = failed - fixed.length;
  const standIns = explainStandIns(pairs.flatMap(({ after }) => after?.evidence ?? []));
  return {
    kind: 'verify',
    badge: left > 0 ? { text: 'Partly fixed', tone: 'doubt' } : { text: 'Improved', tone: 'good' },
    name: fixed.map(({ fixture }) => fixture).join(', '),
    headline: `${fixed.length} of ${counted(failed, 'failing check')} now ${fixed.length === 1 ? 'passes' : 'pass'}`,
    summary: [
      left > 0 && `${left} still ${left === 1 ? 'fails' : 'fail'}.`,
      `Nothing got worse in the ${counted(rows.length, 'check')} compared.`,
      unpaired.only_after.length > 0 && `It leaves out ${counted(unpaired.only_after.length, 'new check')}.`,
      !claim.supported && 'That is too few to show a trend.',
    ]
      .filter(Boolean)
      .join(' '),
    basis: standIns || 'From a saved comparison. The gain came with the change, which need not be its cause.',
    draw: () => html`${drawBar(rows, 'before', 36)}${drawBar(rows, 'after', 104)}${listFigures(saved).map(drawTile)}`,
  };
}

/** A block for each check, or past what can be counted by eye, one for all that pass and one for all that fail. */
function drawBar(rows: readonly Row[], side: Side, y: number): Markup {
  const passes = rows.filter((row) => row[side].passed).length;
  const blocks =
    rows.length > BAR.maxBlocks
      ? [
          [0, passes],
          [passes, rows.length],
        ]
      : rows.map((_, at) => [at, at + 1]);
  const toX = (count: number): number => Math.round(BAR.x + (BAR.width * count) / rows.length);
  const line = { y: y + 31, size: 22, isBold: true };
  return html`${drawText(side === 'before' ? 'Before' : 'After', { ...line, x: PANEL.padding, width: 104 })}
    ${blocks.map(([from = 0, to = 0]) => to > from && html`<rect class="${from < passes ? 'good' : 'bad'}" x="${toX(from)}" y="${y}" width="${Math.max(3, toX(to) - toX(from) - 5)}" height="${BAR.height}" rx="7"/>`)}
    ${drawText(`${passes} of ${rows.length} pass`, { ...line, x: PANEL.width - PANEL.padding, width: 200, anchor: 'end', tone: passes === rows.length ? 'good' : 'bad' })}`;
}

function listFigures({ per_fixture: rows }: SavedComparison): (readonly [string, string])[] {
  const yields = rows.filter(
    ({ expect, before, after }) =>
      expect === 'yield' && typeof before.talk_over_sec === 'number' && typeof after.talk_over_sec === 'number',
  );
  const median = (side: Side): string =>
    seconds(
      percentile(
        yields.map((row) => row[side].talk_over_sec as number),
        50,
      ) as number,
    );
  const countPasses = (expect: string): string => {
    const own = rows.filter((row) => row.expect === expect);
    const passes = own.filter(({ after }) => after.passed).length;
    return own.length === 0 ? 'not checked' : `${passes} of ${own.length}`;
  };
  const hasAnswers = rows.some(({ expect }) => expect === 'respond');
  return [
    ['Stops when interrupted', countPasses('yield')],
    ['Talks on through “mhm”', countPasses('hold')],
    yields.length > 0 || !hasAnswers
      ? ['Talk-over, median', yields.length > 0 ? `${median('before')} → ${median('after')}` : 'not measured']
      : ['Answers in time', countPasses('respond')],
  ];
}

function drawTile([name, value]: readonly [string, string], at: number): Markup {
  const left = PANEL.padding + at * (TILE.width + TILE.gap);
  const line = { x: left + 22, width: TILE.width - 36 };
  return html`<rect class="inset" x="${left}" y="${TILE.y}" width="${TILE.width}" height="${TILE.height}" rx="12"/>
    ${drawText(name, { ...line, y: TILE.y + 39, size: 19, tone: 'soft' })}
    ${drawText(value, { ...line, y: TILE.y + 85, size: 31, isBold: true })}`;
}
