import { counted } from '@hotato/base';
import type { PlanFile } from '@hotato/schema';
import { html, type Markup } from '../../html/markup.js';
import { COLOURS, PANEL, refuseCard, type ShareCard } from '../card.js';
import { drawName, drawText } from '../text.js';

const COLUMN = 440;
const TRACK_Y = 236;

interface Pull {
  readonly ids: readonly string[];
  readonly noun: string;
  readonly meaning: string;
  readonly cure: string;
  readonly direction: -1 | 1;
}

export function toFunnelCard({ decision, evidence = [], target }: PlanFile, path: string): ShareCard {
  const listIds = (wanted: string): string[] =>
    evidence.filter(({ finding }) => finding === wanted).map(({ event_id }) => event_id);
  const [misses, stops] = [listIds('missed_real_interruption'), listIds('false_stop_on_backchannel')];
  if (decision !== 'do_not_tune_single_threshold' || misses.length === 0 || stops.length === 0)
    throw refuseCard(
      path,
      'A plan has one only if it shows both a missed interruption and a false stop. Make the change, and name the JSON of "verify".',
    );
  const pulls: Pull[] = [
    {
      ids: stops,
      noun: 'false stop',
      meaning: 'It stopped, and should have talked on.',
      cure: 'less sensitive',
      direction: -1,
    },
    {
      ids: misses,
      noun: 'missed interruption',
      meaning: 'It talked on, and should have stopped.',
      cure: 'more sensitive',
      direction: 1,
    },
  ];
  return {
    kind: 'funnel',
    badge: { text: 'Do not tune', tone: 'doubt' },
    name: target.assistant_id ?? target.agent_id,
    headline: 'One threshold is pulled both ways',
    summary: 'Turning it to cure either failure is likely to make the other worse.',
    basis: 'From one saved run, in which the agent failed both ways. No other setting was tried.',
    draw: (showsNames) => html`${pulls.map((pull) => drawPull(pull, showsNames))}
      <rect class="line" x="${PANEL.padding}" y="${TRACK_Y - 5}" width="${PANEL.width - 2 * PANEL.padding}" height="10" rx="5"/>
      ${pulls.map(drawArrow)}
      <circle class="panel" cx="${PANEL.width / 2}" cy="${TRACK_Y}" r="19" stroke="${COLOURS.ink}" stroke-width="6"/>
      ${drawText('the threshold', { x: PANEL.width / 2, y: TRACK_Y + 58, width: 220, size: 20, isBold: true, anchor: 'middle' })}`,
  };
}

function drawPull({ ids, noun, meaning, cure, direction }: Pull, showsNames: boolean): Markup {
  const left = direction < 0 ? PANEL.padding : PANEL.width - PANEL.padding - COLUMN;
  const line = { x: left + COLUMN / 2, width: COLUMN - 32, anchor: 'middle' } as const;
  const tone = direction < 0 ? 'agent' : 'caller';
  const y = showsNames ? 88 : 102;
  return html`<rect class="${tone} tint" x="${left}" y="${PANEL.padding}" width="${COLUMN}" height="148" rx="12"/>
    ${drawText(counted(ids.length, noun), { ...line, y, size: 30, isBold: true, tone })}
    ${drawText(meaning, { ...line, y: y + 38, size: 20 })}
    ${showsNames && drawName(ids.join(', '), { ...line, x: left + 16, y: y + 72, size: 17, tone: 'soft' })}
    ${drawText(`needs it ${cure}`, { ...line, y: TRACK_Y + 58, size: 20, tone })}`;
}

function drawArrow({ direction }: Pull): Markup {
  const toX = (distance: number): number => PANEL.width / 2 + direction * distance;
  return html`<path class="${direction < 0 ? 'agent' : 'caller'}" d="M${toX(0)} ${TRACK_Y - 5}H${toX(270)}v-14L${toX(302)} ${TRACK_Y}L${toX(270)} ${TRACK_Y + 19}v-14H${toX(0)}Z"/>`;
}
