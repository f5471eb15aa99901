import { clock } from '@hotato/base';
import type { Role, Span } from '@hotato/core';
import { nameLane, renderAxis, renderExtent, renderSpans, toShare } from './axis.js';
import { renderTraceLane, TRACE_LANE_HEIGHT } from './breakdown.js';
import { listLanes, type MomentClip } from './clips.js';
import { renderMarkLines } from './marks.js';
import { across, html, type Markup } from './markup.js';
import type { DrawnMoment, Flag } from './page.js';

const FLAG_HEIGHT = 17;
const LANE_HEIGHT = 64;
const AXIS_HEIGHT = 22;
/** A lane is scaled to its loudest sound, but no further than this, so that noise does not look like speech. */
const MIN_PEAK = 0.05;
/** Half the height of a waveform, in its own units. */
const REACH = 50;

const selectFlags = ({ flags }: DrawnMoment, window: Span): Flag[] =>
  flags.filter(({ at }) => at >= window.start && at <= window.end).sort((a, b) => a.at - b.at);

/** Where the lanes begin, where those of speech end, and where all do. */
function layOut(moment: DrawnMoment, window: Span): Record<'top' | 'belowSpeech' | 'bottom', number> {
  const top = FLAG_HEIGHT * selectFlags(moment, window).length + 4;
  const belowSpeech = top + LANE_HEIGHT * listLanes(moment.scene).length;
  return { top, belowSpeech, bottom: belowSpeech + (moment.breakdown ? TRACE_LANE_HEIGHT : 0) };
}

/** The height of what `renderWaveforms` draws. */
export const measureWaveforms = (moment: DrawnMoment, window: Span): number =>
  layOut(moment, window).bottom + AXIS_HEIGHT;

/** Who speaks when, with the flags and the fault. With no clip, the speech has no waveform. */
export function renderWaveforms(moment: DrawnMoment, window: Span, clip: MomentClip | undefined): Markup {
  const { scene, fault, marks = [], breakdown } = moment;
  const flags = selectFlags(moment, window);
  // The outermost flags stand tallest, so that a text seldom crosses another's pole.
  const rows = [
    ...flags.filter((flag) => !isLate(flag, window)),
    ...flags.filter((flag) => isLate(flag, window)).reverse(),
  ];
  const lanes = listLanes(scene);
  const { top, belowSpeech, bottom } = layOut(moment, window);
  const band = (name: string, span: Span): Markup =>
    html`<rect class="${name}" ${renderExtent(span, window)} y="${top}" height="${bottom - top}"/>`;
  const lane = (role: Role, index: number): Markup => {
    const y = top + index * LANE_HEIGHT;
    const peaks = clip?.peaks[role];
    return html`<g class="${role}">
      <text class="lane" x="-8" y="${y + LANE_HEIGHT / 2 + 4}" text-anchor="end">${nameLane(scene, role)}</text>
      <g class="speech ${!peaks && 'bare'}">${renderSpans(scene.timeline[role], window, y + 4, LANE_HEIGHT - 8)}</g>
      ${peaks && html`<svg y="${y + 7}" height="${LANE_HEIGHT - 14}" viewBox="0 ${-REACH} ${peaks.length} ${2 * REACH}" preserveAspectRatio="none"><path d="${drawOutline(peaks)}"/></svg>`}
    </g>`;
  };
  const description = flags.map(({ text, at }) => `${text} at ${clock(at)}.`).join(' ');
  return html`<svg height="${bottom + AXIS_HEIGHT}" role="img" aria-label="Who speaks from ${clock(window.start)} to ${clock(window.end)}. ${description}">
    ${renderAxis(window, top, bottom)}
    ${fault && band('fault', fault)}
    ${lanes.map(lane)}
    ${breakdown && renderTraceLane(breakdown, window, belowSpeech)}
    ${clip?.muted?.map((span) => band('muted', span))}
    ${renderMarkLines(marks, window, bottom)}
    ${rows.map((flag, row) => renderPole(flag, window, row, bottom))}
    ${rows.map((flag, row) => renderFlag(flag, window, row))}
    <line class="playhead" y1="${top}" y2="${bottom}" visibility="hidden"/>
  </svg>`;
}

function renderPole({ at, isBound }: Flag, window: Span, row: number, bottom: number): Markup {
  const x = across(toShare(at, window));
  return html`<line class="pole ${isBound && 'bound'}" x1="${x}" x2="${x}" y1="${row * FLAG_HEIGHT + 2}" y2="${bottom}"/>`;
}

const isLate = ({ at }: Flag, window: Span): boolean => toShare(at, window) > 0.69;

/** Each flag has a row of its own, so that none covers another at any width. A late one points left. */
function renderFlag(flag: Flag, window: Span, row: number): Markup {
  const [dx, anchor] = isLate(flag, window) ? [-5, 'end'] : [5, 'start'];
  return html`<text class="flag" x="${across(toShare(flag.at, window))}" dx="${dx}" y="${row * FLAG_HEIGHT + 12}" text-anchor="${anchor}">${flag.text} <tspan>${clock(flag.at)}</tspan></text>`;
}

function drawOutline(peaks: ArrayLike<number>): string {
  const loudest = Math.max(MIN_PEAK, ...Array.from(peaks));
  const heights = Array.from(peaks, (peak) => Math.max(1, Math.round((REACH * peak) / loudest)));
  const upper = heights.map((height, column) => `${column} ${-height}`);
  const lower = heights.map((height, column) => `${column} ${height}`).reverse();
  return `M${[...upper, ...lower].join(' ')}Z`;
}
