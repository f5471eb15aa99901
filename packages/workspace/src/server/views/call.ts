import { clock, counted, spreadOf } from '@hotato/base';
import { renderAttribution } from '@hotato/report';
import { type Badge, html, renderFigures, toIndicativeFigure, toTimeFigure } from '@hotato/report/html';
import { listMomentsOfCall } from '../../review/index.js';
import { type CallRow, fromJson } from '../../store/index.js';
import { sendAudio } from '../call/audio.js';
import { requireCall } from '../call/clip.js';
import { describeCall } from '../call/facts.js';
import { toWholeCallJson } from '../call/json.js';
import { readWindow, renderSound } from '../call/sound.js';
import { renderMoments, renderToolCalls, renderWaits } from '../call/tables.js';
import { defineView } from '../view.js';

export const call = defineView({
  path: '/conversation/:id',
  kind: 'conversation',
  under: '/calls',
  script: ['player.js', 'call.js'],
  async load(visit) {
    const shown = await requireCall(visit.store, visit.params.id as string);
    return { shown, window: readWindow(visit, shown), moments: await listMomentsOfCall(visit.store, shown.row.id) };
  },
  toJson: ({ shown, moments }) => toWholeCallJson(shown, moments),
  render(page, visit) {
    const { row, warnings, sketch } = page.shown;
    const attribution = sketch?.attribution;
    const incidents = page.moments.map(({ incident }) => incident);
    return {
      title: row.name,
      verdict: summarise(row),
      notes: [
        `${describeCall(row)} · ${row.id}`,
        ...[row.unscoredReason ?? [], attribution ? renderAttribution(attribution).split('\n') : [], warnings].flat(),
      ],
      body: [
        renderFigures([
          { name: 'Length', value: clock(row.durationSec, 0) },
          toTimeFigure('time_to_yield', spreadOf(fromJson(row.timesToYield)), incidents),
          attribution
            ? toIndicativeFigure(attribution)
            : toTimeFigure('response_gap', spreadOf(fromJson(row.responseGaps)), incidents),
        ]),
        renderSound(page, visit),
        html`<div class="call-tables">${renderMoments(page)}${renderWaits(page)}${renderToolCalls(page)}</div>`,
      ],
    };
  },
  addRoutes: (app) => app.get('/conversation/:id/audio', sendAudio),
});

/** It never says that all is well of a call that could not be judged. */
function summarise({ critical, warning, isScored }: CallRow): Badge {
  const found = [critical > 0 && counted(critical, 'critical moment'), warning > 0 && counted(warning, 'warning')];
  const text = [!isScored && 'Not scored', ...found].filter(Boolean).join(', ');
  return text ? { text, tone: critical > 0 ? 'bad' : 'doubt' } : { text: 'No incidents', tone: 'good' };
}
