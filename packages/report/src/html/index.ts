export { clock } from '@hotato/base';
export { renderAxis } from './axis.js';
export { renderParts } from './breakdown.js';
export { CallPages } from './call-pages.js';
export { renderCard, renderMeter, renderSnippet } from './card.js';
export type { Chart } from './charts/chart.js';
export { renderCharts } from './charts/index.js';
export type { Step } from './charts/series.js';
export { type Clip, COLUMNS, findPersonalSpans, findWindow, SAMPLE_RATE, toClip } from './clips.js';
export type { Choices, Player } from './controls.js';
export { readAsset, renderHtml, SIGNATURE } from './document.js';
export { writeFailurePage } from './failure.js';
export { renderKey } from './key.js';
export { renderPageMarkdown } from './markdown.js';
export { across, type Content, html, Markup, trusted } from './markup.js';
export { renderMoment } from './moment.js';
export { renderOverview } from './overview.js';
export type {
  Badge,
  Card,
  Cell,
  Figure,
  Flag,
  Line,
  Mark,
  Meter,
  Moment,
  Page,
  Scene,
  Snippet,
  Table,
  Tone,
} from './page.js';
export { toAutopsyPage } from './sources/autopsy.js';
export { toCard } from './sources/cards.js';
export { BADGES } from './sources/conversation.js';
export { toExplanationPage } from './sources/explanation.js';
export { type PageSetting, toReviewPage } from './sources/findings.js';
export { toIncidentCard } from './sources/incidents.js';
export { momentAt, toIncidentMoment, toLines, toScene } from './sources/moments.js';
export { toScanPage } from './sources/scan.js';
export { toIndicativeFigure, toTimeFigure } from './sources/time-figures.js';
export { toTrendPage } from './sources/trend.js';
export { toTuningPage } from './sources/tuning.js';
export { type Grid, renderBadge, renderFigures, renderSection, renderTable } from './table.js';
export { renderSeek, renderTranscript } from './transcript.js';
export { writePage } from './write.js';
