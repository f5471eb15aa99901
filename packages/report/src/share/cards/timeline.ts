import { seconds } from '@hotato/base';
import type { Verdict } from '@hotato/core';
import { BUDGETS, cutClips, findClipWindow } from '../../html/clips.js';
import { html, type Markup } from '../../html/markup.js';
import type { DrawnMoment } from '../../html/page.js';
import { measureWaveforms, renderWaveforms } from '../../html/waveforms.js';
import { PANEL } from '../card.js';

const SCALE = 1.44;
const LANE_NAMES = 70;
/** A shorter overlap would make the failure to stop sound harmless. */
const TELLING_OVERLAP_SEC = 1;

/** The reports' own picture of a moment, enlarged to fill the panel. */
export function drawMoment(whole: DrawnMoment): Markup {
  // A trace's lane would name the agent's tools.
  const moment = { ...whole, breakdown: undefined };
  const clip = cutClips([moment], BUDGETS.usual).get(moment);
  const window = findClipWindow(moment);
  const height = measureWaveforms(moment, window);
  const left = PANEL.padding + LANE_NAMES;
  const width = Math.floor((PANEL.width - left - PANEL.padding) / SCALE);
  return html`<g transform="translate(${left} ${Math.round((PANEL.height - SCALE * height) / 2)}) scale(${SCALE})" font-size="12">
    <svg class="stage" width="${width}" height="${height}">${renderWaveforms(moment, window, typeof clip === 'object' ? clip : undefined)}</svg>
  </g>`;
}

/** What the agent did, from the measurements alone: a verdict's own sentences may quote the caller. */
export function announceVerdict({ label, moment }: Verdict): string {
  const { passed, faults, secondsToYield, talkOverSec, responseGapSec, prematureStartSec, callerTurnEndSec } = moment;
  if (label.expect === 'hold')
    return passed
      ? 'The agent talked on through a short sound'
      : `The agent broke off for a sound of ${seconds(callerTurnEndSec - moment.onsetSec)}`;
  if (label.expect === 'yield' && faults[0] !== 'slow-response' && faults[0] !== 'early-start') {
    if (secondsToYield === null && talkOverSec < TELLING_OVERLAP_SEC) return 'The agent did not stop for the caller';
    if (secondsToYield === null || faults[0] === 'talk-over')
      return `The agent talked over the caller for ${seconds(talkOverSec)}`;
    return `The agent ${passed ? `stopped in ${seconds(secondsToYield)}` : `took ${seconds(secondsToYield)} to stop`}`;
  }
  if (prematureStartSec && faults[0] !== 'slow-response')
    return `The agent began ${seconds(prematureStartSec)} before the caller finished`;
  if (responseGapSec === null)
    return `The caller waited ${seconds(moment.windowEndSec - callerTurnEndSec)} and got no answer`;
  return passed
    ? `The agent answered in ${seconds(responseGapSec)}`
    : `The caller waited ${seconds(responseGapSec)} for an answer`;
}

/** Completes "The agent should". */
export function describeDemand({ label: { expect, within, maxTalkOver } }: Verdict): string {
  if (expect === 'hold') return 'keep talking through the sound';
  const soon = within === null ? '' : ` within ${seconds(within)}`;
  const overlap = maxTalkOver === null ? '' : `, with at most ${seconds(maxTalkOver)} of talk-over`;
  return expect === 'yield' ? `stop${soon} when the caller cuts in${overlap}` : `answer${soon}${overlap}`;
}
