import { counted, oneLine, paragraphs, quoteCommand, table } from '@hotato/base';
import type { Canary } from './canary.js';
import { MIN_SCORED_CALLS, type Recommendation } from './recommend.js';
import { FIGURE_COLUMNS, toFigureCells } from './wording.js';

const HEADINGS: Readonly<Record<Recommendation, string>> = {
  proceed: 'PROCEED',
  roll_back: 'ROLL BACK',
  inconclusive: 'INCONCLUSIVE',
};

const toPoints = (share: number): number => Number((100 * share).toFixed(1));
const signed = (share: number): string => `${toPoints(share) > 0 ? '+' : ''}${toPoints(share)}`;

export function renderCanary(canary: Canary): string {
  const { recommendation, agent, baseline, candidate, rise } = canary;
  const rows = [baseline, candidate].map(({ release, figures }) => [release, ...toFigureCells(figures)]);
  return paragraphs(
    oneLine(`${HEADINGS[recommendation]}. ${explain(canary)}`),
    table([[agent ?? 'Release', ...FIGURE_COLUMNS], ...rows]).join('\n'),
    rise &&
      `The share of real calls with a critical incident moved by ${signed(rise.value)} points (95 % interval ${signed(rise.low)} to ${signed(rise.high)}).`,
    'This is advice: hotato has routed no traffic, and has rolled nothing back.',
  );
}

function explain(canary: Canary): string {
  const { reason, rise, baseline, candidate, side = 'candidate' } = canary;
  const margin = `the margin of ${counted(toPoints(canary.margin), 'point')}`;
  const { release, figures } = canary[side];
  switch (reason) {
    case 'within_margin':
      return rise && rise.low > 0
        ? `${release} has critical incidents more often than ${baseline.release}, but the calls rule out a rise of more than ${margin}.`
        : `The calls rule out that ${release} is worse than ${baseline.release} by more than ${margin}.`;
    case 'worse':
      return `${candidate.release} has critical incidents more often than ${baseline.release}, and the rise may be more than ${margin}.`;
    case 'margin_not_excluded':
      return `The calls neither show that ${release} is worse than ${baseline.release}, nor rule out that it is worse by more than ${margin}. Wait for more calls, or choose a wider --margin.`;
    case 'other_thresholds':
      return `The calls were not all examined with the same thresholds, so their shares cannot be compared. Examine both releases alike with ${quoteCommand('fleet discover --agent AGENT')}.`;
    case 'fewer_transcripts':
      return `Far fewer calls of ${candidate.release} than of ${baseline.release} have a transcript, and some critical incidents show only in one. Put each transcript beside its recording, and ingest the calls again.`;
    case 'no_room_to_rise':
      return `Nearly every call of ${release} has a critical incident, so no release could be worse by more than ${margin}. Listen to some, and check that the channels are not swapped.`;
    case 'too_few_calls':
      return `${release} has ${counted(figures.scored, 'scored real call')}, and each release needs at least ${MIN_SCORED_CALLS}. Wait for more calls.`;
    case 'mostly_unscored':
      return `Only ${figures.scored} of the ${counted(figures.calls, 'real call')} of ${release} could be scored, which says little about the rest. Open an unscored one to see why.`;
    case 'unscored_may_hide_harm':
      return `Depending on what the unscored calls hold, ${release} may be worse than ${baseline.release} by more than ${margin}. Open an unscored one to see why, or wait for more calls.`;
  }
}
