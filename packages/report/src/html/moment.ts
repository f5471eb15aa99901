import { rounded, seconds } from '@hotato/base';
import { type Role, type Span, within } from '@hotato/core';
import { extentOf, laneNameOf, renderAxis, shareOf } from './axis.js';
import { renderParts, renderTraceLane, TRACE_LANE_HEIGHT } from './breakdown.js';
import { type Clip, COLUMNS, lanesOf, windowOf } from './clips.js';
import { across, html, type Markup, trusted } from './markup.js';
import type { Flag, Moment } from './page.js';
import { renderTranscript } from './transcript.js';

const FLAG_HEIGHT = 17;
const LANE_HEIGHT = 64;
const AXIS_HEIGHT = 22;
/** A lane is scaled to its loudest sound, but no further than this, so that noise does not look like speech. */
const MIN_PEAK = 0.05;
/** Half the height of a waveform, in its own units. */
const REACH = 50;

/** `clip` may be the reason why there is none. The speech is then drawn without its waveform. */
export function renderMoment(moment: Moment, clip: Clip | string): Markup {
  const { scene, span, caption, breakdown } = moment;
  const window = windowOf(moment);
  const heard = typeof clip === 'string' ? undefined : clip;
  const lines = (scene.transcript ?? []).filter(
    ({ start = Infinity, end = start }) => start < window.end && end > window.start,
  );
  const remarks = [
    !heard && String(clip),
    heard?.muted[0] && 'The grey part is muted, since the transcript has personal data there.',
    Math.min(span.end, scene.timeline.durationSec) > window.end && `It goes on until ${seconds(span.end)}.`,
  ].filter(Boolean);
  return html`<figure class="moment" data-start="${rounded(window.start)}">
    ${caption && html`<figcaption>${caption}</figcaption>`}
    <div class="stage">
      ${renderPicture(moment, window, heard)}
      ${heard && html`<input type="range" max="${(window.end - window.start).toFixed(2)}" step="any" value="0" aria-label="Position" hidden>`}
    </div>
    ${breakdown && renderParts(breakdown)}
    ${heard && renderPlayer(heard, window, Boolean(scene.isMix))}
    ${remarks.length > 0 && html`<p class="note">${remarks.join(' ')}</p>`}
    ${lines.length > 0 && renderTranscript(lines)}
  </figure>`;
}

/** Where scripts are blocked, the browser's own controls stay. */
function renderPlayer({ wav }: Clip, { start, end }: Span, isMix: boolean): Markup {
  return html`<div class="player" hidden>
      <button type="button" class="play">Play</button>
      <span class="clock">${seconds(start)}</span>
      <span class="note">${seconds(start)} to ${seconds(end)}${!isMix && ' · caller left, agent right'}</span>
    </div>
    <audio controls preload="none" src="data:audio/wav;base64,${trusted(wav.toString('base64'))}"></audio>`;
}

function renderPicture({ scene, fault, flags: all, breakdown }: Moment, window: Span, clip: Clip | undefined): Markup {
  const flags = all.filter(({ at }) => at >= window.start && at <= window.end).sort((a, b) => a.at - b.at);
  // The outermost flags stand tallest, so that a text seldom crosses another's pole.
  const rows = [
    ...flags.filter((flag) => !isLate(flag, window)),
    ...flags.filter((flag) => isLate(flag, window)).reverse(),
  ];
  const lanes = lanesOf(scene);
  const top = FLAG_HEIGHT * flags.length + 4;
  const belowSpeech = top + LANE_HEIGHT * lanes.length;
  const bottom = belowSpeech + (breakdown ? TRACE_LANE_HEIGHT : 0);
  const band = (name: string, span: Span): Markup =>
    html`<rect class="${name}" ${extentOf(span, window)} y="${top}" height="${bottom - top}"/>`;
  const lane = (role: Role, index: number): Markup => {
    const y = top + index * LANE_HEIGHT;
    const peaks = clip?.peaks[role];
    return html`<g class="${role}">
      <text class="lane" x="-8" y="${y + LANE_HEIGHT / 2 + 4}" text-anchor="end">${laneNameOf(scene, role)}</text>
      ${within(scene.timeline[role], window).map(
        (span) =>
          html`<rect class="speech" ${extentOf(span, window)} y="${y + 4}" height="${LANE_HEIGHT - 8}" rx="4"/>`,
      )}
      ${peaks && html`<svg y="${y + 7}" height="${LANE_HEIGHT - 14}" viewBox="0 ${-REACH} ${COLUMNS} ${2 * REACH}" preserveAspectRatio="none"><path d="${outlineOf(peaks)}"/></svg>`}
    </g>`;
  };
  const description = flags.map(({ text, at }) => `${text} at ${seconds(at)}.`).join(' ');
  return html`<svg height="${bottom + AXIS_HEIGHT}" role="img" aria-label="Who speaks from ${seconds(window.start)} to ${seconds(window.end)}. ${description}">
    ${renderAxis(window, top, bottom)}
    ${fault && band('fault', fault)}
    ${lanes.map(lane)}
    ${breakdown && renderTraceLane(breakdown, window, belowSpeech)}
    ${clip?.muted.map((span) => band('muted', span))}
    ${rows.map((flag, row) => renderPole(flag, window, row, bottom))}
    ${rows.map((flag, row) => renderFlag(flag, window, row))}
    <line class="playhead" y1="${top}" y2="${bottom}" visibility="hidden"/>
  </svg>`;
}

function renderPole({ at, isBound }: Flag, window: Span, row: number, bottom: number): Markup {
  const x = across(shareOf(at, window));
  return html`<line class="pole ${isBound && 'bound'}" x1="${x}" x2="${x}" y1="${row * FLAG_HEIGHT + 2}" y2="${bottom}"/>`;
}

const isLate = ({ at }: Flag, window: Span): boolean => shareOf(at, window) > 0.69;

/** Each flag has a row of its own, so that none covers another at any width. A late one points left. */
function renderFlag(flag: Flag, window: Span, row: number): Markup {
  const [dx, anchor] = isLate(flag, window) ? [-5, 'end'] : [5, 'start'];
  return html`<text class="flag" x="${across(shareOf(flag.at, window))}" dx="${dx}" y="${row * FLAG_HEIGHT + 12}" text-anchor="${anchor}">${flag.text} <tspan>${seconds(flag.at)}</tspan></text>`;
}

function outlineOf(peaks: Float32Array): string {
  const loudest = Math.max(MIN_PEAK, ...peaks);
  const heights = Array.from(peaks, (peak) => Math.max(1, Math.round((REACH * peak) / loudest)));
  const upper = heights.map((height, column) => `${column} ${-height}`);
  const lower = heights.map((height, column) => `${column} ${height}`).reverse();
  return `M${[...upper, ...lower].join(' ')}Z`;
}
