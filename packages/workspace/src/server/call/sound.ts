import { clock } from '@hotato/base';
import type { Span } from '@hotato/core';
import {
  COLUMNS,
  type Content,
  html,
  type Markup,
  renderKey,
  renderMoment,
  renderTranscript,
  SEVERITY_BADGES,
} from '@hotato/report/html';
import type { ShownCall } from '../../calls/shown.js';
import type { ReviewMoment } from '../../review/index.js';
import { readWholeNumber } from '../input.js';
import { linkTo } from '../parts.js';
import { linkToMoment } from '../review/wire.js';
import type { Visit } from '../view.js';
import { linkClip } from './clip.js';

export interface CallPage {
  readonly shown: ShownCall;
  /** All of the call, or the part that was asked for. */
  readonly window: Span;
  /** All of the call's, in order of time. */
  readonly moments: readonly ReviewMoment[];
}

/** A waveform longer than this no longer shows single turns. */
const PART_SEC = 300;

const countParts = ({ row }: ShownCall): number => Math.max(1, Math.round(row.durationSec / PART_SEC));

export function readWindow(visit: Visit, shown: ShownCall): Span {
  const last = countParts(shown);
  const part = readWholeNumber(visit, 'part', { min: 1, max: last });
  return { start: ((part ?? 1) - 1) * PART_SEC, end: part && part < last ? part * PART_SEC : shown.row.durationSec };
}

/** What has no time, or lies past the end of the audio, is never left out of the whole call. */
export const isOnPage = ({ shown, window }: CallPage, timeSec?: number | null): boolean =>
  typeof timeSec !== 'number' ||
  (Math.max(0, timeSec) >= window.start && (timeSec < window.end || window.end === shown.row.durationSec));

/** The waveforms, the player and the transcript. */
export function renderSound(page: CallPage, visit: Visit): Markup {
  const { shown, window, moments } = page;
  const { transcript, ...scene } = shown.scene;
  const clip = linkClip(shown, window, 2 * COLUMNS);
  const marks = [...moments.entries()]
    .filter(([, { onsetSec }]) => isOnPage(page, onsetSec))
    .sort(([, one], [, other]) => one.rank - other.rank)
    .map(([index, { id, kind, severity, onsetSec }]) => ({
      at: onsetSec,
      tone: SEVERITY_BADGES[severity].tone,
      title: `${kind} at ${clock(onsetSec)}`,
      label: String(index + 1),
      href: linkToMoment(id),
    }));
  const moment = { scene, span: window, window, flags: [], marks };
  // Drawn here, since the figure would leave out the lines that have no time.
  const lines = transcript?.filter(({ start }) => isOnPage(page, start));
  const players = typeof clip === 'string' ? [] : [{ id: 'player', window }];
  return html`<section class="panel sound" aria-label="Listen">
    ${renderPartLinks(shown, visit)}
    ${renderMoment(moment, clip)}
    ${renderKey([moment], [clip])}
    <h2>Transcript</h2>
    ${lines ? renderTranscript(lines, players) : html`<p class="note">This call has none.</p>`}
  </section>`;
}

function renderPartLinks(shown: ShownCall, visit: Visit): Content {
  const count = countParts(shown);
  const link = (text: string, part?: string): Markup =>
    html`<a href="${linkTo(visit, { part, at: undefined })}" aria-current="${String(part === visit.query.part)}">${text}</a>`;
  return (
    count > 1 &&
    html`<nav class="pills" aria-label="Parts of the call">
      ${link('The whole call')}
      ${Array.from({ length: count }, (_, index) => link(clock(index * PART_SEC, 0), String(index + 1)))}
    </nav>`
  );
}
