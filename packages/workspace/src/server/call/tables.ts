import { clock, seconds } from '@hotato/base';
import { DEFAULT_RESPONSE_SEC, lengthOf, nameKind } from '@hotato/core';
import {
  across,
  type Badge,
  type Content,
  html,
  type Markup,
  renderBadge,
  renderParts,
  renderSection,
  renderSeek,
  SEVERITY_BADGES,
} from '@hotato/report/html';
import type { SketchedWait, ToolCall } from '../../calls/sketch.js';
import type { ReviewMoment } from '../../review/index.js';
import { DECISION_WORDS, linkToMoment } from '../review/wire.js';
import { type CallPage, isOnPage } from './sound.js';

const OUTCOMES: Readonly<Record<ToolCall['outcome'], Badge>> = {
  succeeded: { text: 'Succeeded', tone: 'good' },
  failed: { text: 'Failed', tone: 'bad' },
  unclear: { text: 'Unclear', tone: 'doubt' },
  unanswered: { text: 'No answer', tone: 'doubt' },
  unrecorded: { text: 'No result kept', tone: 'plain' },
};
/** A longer list of waits is folded. */
const MAX_OPEN_WAITS = 30;

const renderTime = ({ shown: { audio } }: CallPage, timeSec: number): Markup =>
  html`${typeof audio === 'string' ? clock(timeSec) : renderSeek(timeSec)}`;

export const renderMoments = (page: CallPage): Content =>
  renderSection({
    title: 'Moments',
    columns: ['Moment', 'At', 'Severity', 'What happened', 'Review'],
    isWordy: true,
    rows: [...page.moments.entries()]
      .filter(([, { onsetSec }]) => isOnPage(page, onsetSec))
      .map(([index, moment]) => [
        { text: `#${index + 1} ${nameKind(moment.incident)}`, href: linkToMoment(moment.id) },
        renderTime(page, moment.onsetSec),
        SEVERITY_BADGES[moment.severity],
        moment.incident.detail,
        renderReview(moment),
      ]),
  });

function renderReview({ decision, reviewer, note }: ReviewMoment): Markup {
  const words = decision && DECISION_WORDS[decision];
  return html`${words ? html`${renderBadge({ text: words.name, tone: words.tone })} <span class="note">${reviewer}</span>` : 'To review'}
    ${note && html`<p class="note" dir="auto">${note}</p>`}`;
}

export function renderWaits(page: CallPage): Content {
  const { waits = [], tools } = page.shown.sketch ?? {};
  // A caller who only draws breath and goes on has not waited.
  const shown = waits.filter((wait) => isOnPage(page, wait.start) && (wait.isAnswered || isSlow(wait)));
  const fullSec = Math.max(DEFAULT_RESPONSE_SEC, ...shown.map(lengthOf));
  const isExplained = shown.some(({ breakdown }) => breakdown);
  const why = shown.some(({ breakdown }) => breakdown === null)
    ? "The trace cannot show where the time went, since its times could not be matched to the recording's."
    : `${tools ? "This call's trace does not time the agent's work" : 'This call has no trace'}, so it cannot show where the time went.`;
  return (
    shown.length > 0 &&
    renderSection({
      title: 'How long each answer took',
      note: isExplained ? undefined : why,
      columns: ['Caller ends', 'Wait', ...(isExplained ? ['Where the time went'] : [])],
      rows: shown.map((wait) => [
        renderTime(page, wait.start),
        renderWait(wait, fullSec),
        ...(isExplained ? [html`${wait.breakdown ? renderParts(wait.breakdown) : 'The trace shows no work.'}`] : []),
      ]),
      isWordy: isExplained,
      isFolded: shown.length > MAX_OPEN_WAITS,
    })
  );
}

const isSlow = (wait: SketchedWait): boolean => lengthOf(wait) > DEFAULT_RESPONSE_SEC;

function renderWait(wait: SketchedWait, fullSec: number): Markup {
  const { start, isAnswered, breakdown } = wait;
  const stretches = breakdown?.stretches.map(
    (stretch) =>
      html`<rect class="part ${stretch.stage}" x="${across((stretch.start - start) / fullSec)}" width="${across(lengthOf(stretch) / fullSec)}" height="100%"/>`,
  );
  return html`<span class="wait ${breakdown && 'explained'}">
    <svg aria-hidden="true"><rect width="${across(lengthOf(wait) / fullSec)}" height="100%"/>${stretches}</svg>
    <span>${seconds(lengthOf(wait))} ${isSlow(wait) && renderBadge({ text: isAnswered ? 'Slow' : 'No answer', tone: 'doubt' })}</span>
  </span>`;
}

export function renderToolCalls(page: CallPage): Content {
  const tools = page.shown.sketch?.tools?.filter(({ atSec }) => isOnPage(page, atSec));
  const renderValue = (value: string | null): Markup => html`${value !== null && html`<code>${value}</code>`}`;
  return (
    tools &&
    renderSection({
      title: 'Tool calls',
      note: tools.length === 0 ? 'The trace has none here.' : undefined,
      isWordy: true,
      columns: ['At', 'Tool', 'Took', 'Outcome', 'Arguments', 'Result'],
      rows: tools.map((tool) => [
        tool.atSec === null ? 'Not known' : renderTime(page, tool.atSec),
        tool.name,
        tool.tookSec === null ? '' : seconds(tool.tookSec),
        OUTCOMES[tool.outcome],
        renderValue(tool.arguments),
        renderValue(tool.result),
      ]),
    })
  );
}
