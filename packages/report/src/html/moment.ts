import { clock, rounded } from '@hotato/base';
import type { Span } from '@hotato/core';
import { renderParts } from './breakdown.js';
import { findClipWindow, listLanes, type MomentClip } from './clips.js';
import { SPEEDS } from './controls.js';
import { matchLevels } from './levels.js';
import { renderMarks } from './marks.js';
import { type Content, html, type Markup, trusted } from './markup.js';
import type { DrawnMoment } from './page.js';
import { renderTranscript } from './transcript.js';
import { renderWaveforms } from './waveforms.js';

/**
 * `clip` may be the reason why there is none. The speech is then drawn without its waveform. `id` is that of its
 * player, and must be the only one in the page.
 */
export function renderMoment(moment: DrawnMoment, clip: MomentClip | string, id = 'player'): Markup {
  const { scene, span, caption, marks = [], breakdown } = moment;
  const window = findClipWindow(moment);
  const heard = typeof clip === 'string' ? undefined : clip;
  const lines = (scene.transcript ?? []).filter(
    ({ start = Infinity, end = start }) => start < window.end && end > window.start,
  );
  const remarks = [
    !heard && String(clip),
    heard?.isUncut && 'It plays from the recording on disk, so it has no waveform, solo or level matching.',
    heard?.muted?.[0] && `The grey part is muted, since ${heard.whyMuted ?? 'the transcript has personal data there'}.`,
    Math.min(span.end, scene.timeline.durationSec) > window.end && `It goes on until ${clock(span.end)}.`,
  ].filter(Boolean);
  const picture = html`${renderMarks(marks, window)}
    <div class="stage">
      ${renderWaveforms(moment, window, heard)}
      ${heard && html`<input type="range" max="${(window.end - window.start).toFixed(2)}" step="any" value="0" aria-label="Position">`}
    </div>
    ${breakdown && renderParts(breakdown)}`;
  return html`<figure class="moment">
    ${caption && html`<figcaption>${caption}</figcaption>`}
    ${heard ? renderPlayer(moment, heard, id, picture) : picture}
    ${remarks.length > 0 && html`<p class="note">${remarks.join(' ')}</p>`}
    ${lines.length > 0 && renderTranscript(lines, heard && [{ id, window }])}
  </figure>`;
}

/** Where scripts are blocked, the browser's own controls stay. */
function renderPlayer(
  moment: DrawnMoment,
  { audio, peaks, isUncut = false }: MomentClip,
  id: string,
  picture: Markup,
): Markup {
  const { scene } = moment;
  const window = findClipWindow(moment);
  const lanes = listLanes(scene).map((role) => ({ peaks: peaks[role] ?? [], speech: scene.timeline[role] }));
  const gains = matchLevels(lanes, window).map((gain) => gain.toFixed(2));
  const source =
    typeof audio === 'string'
      ? `${audio}${isUncut ? `#t=${rounded(window.start)}` : ''}`
      : trusted(`data:audio/wav;base64,${audio.toString('base64')}`);
  return html`<hotato-player id="${id}" ${isUncut ? 'data-uncut' : html`data-gains="${gains.join(' ')}"`} data-start="${rounded(window.start)}">
    ${picture}
    ${renderControls(window, [!isUncut && !scene.isMix && SOLO, LOOP, !isUncut && LEVEL])}
    <audio controls preload="none" src="${source}"></audio>
  </hotato-player>`;
}

const SOLO = html`<span class="solo" role="group" aria-label="Who is heard">
  <button type="button" value="both" title="The caller in the left ear, and the agent in the right">Both</button>
  <button type="button" value="caller" class="caller" title="Only the caller, in both ears">Caller</button>
  <button type="button" value="agent" class="agent" title="Only the agent, in both ears">Agent</button>
</span>`;
const LOOP = html`<button type="button" class="loop">Loop</button>`;
const LEVEL = html`<button type="button" class="level" title="Match levels: bring up a quiet party">Level</button>`;

function renderControls({ start, end }: Span, choices: Content): Markup {
  return html`<div class="player">
    <button type="button" class="play">Play</button>
    <span class="position"><span class="clock">${clock(start)}</span> <span class="note">to ${clock(end)}</span></span>
    <select class="speed" aria-label="Speed">${SPEEDS.map((speed) => html`<option value="${speed}">${speed}×</option>`)}</select>
    <span class="choices">${choices}</span>
  </div>`;
}
