import { clock, spreadOf, withNextStep } from '@hotato/base';
import type { EvidenceSources } from '@hotato/conversation';
import { countBySeverity, looksSwapped, measureSlowdown, type SeverityCounts } from '@hotato/core';
import { type Autopsy, findTranscriptBeside, nameCallFile, type Totals, totalsOfAutopsy } from '@hotato/triage';
import { describeSilences, describeSource, explainMix } from '../../text/attribution.js';
import { summariseAutopsy } from '../../text/incidents.js';
import { listWarnings } from '../../text/score.js';
import type { Card, Page, Scene, Tone } from '../page.js';
import { toRelativeUrl } from '../write.js';
import { type IncidentSetting, toIncidentCard } from './incidents.js';
import { toLines, toRefusalMoment } from './moments.js';
import { toIndicativeFigure, toSlowdownFigure, toTimeFigure } from './time-figures.js';
import { tabulateTotals } from './totals.js';

export interface TriageOptions {
  /** What `hotato pin` needs to find the saved autopsy, such as ` --from out`. */
  readonly pinFlags?: string;
  /** An earlier autopsy or scan, to compare with. */
  readonly base?: Totals;
  /** The transcript that was named, if one was. */
  readonly words?: Pick<EvidenceSources, 'transcript' | 'roles'>;
  /** Where the page will be, if it may play recordings where they lie. */
  readonly pagePath?: string;
}

export function toSetting(autopsy: Autopsy, { pinFlags, words, pagePath }: TriageOptions): IncidentSetting {
  const { id, file, audio, timeline, mode, transcript } = autopsy;
  const lines = toLines({ transcript });
  const recordingUrl = pagePath && typeof file.input === 'string' ? toRelativeUrl(file.input, pagePath) : undefined;
  return {
    scene: { audio, recordingUrl, timeline, isMix: mode === 'mono', transcript: lines },
    stack: file.stack,
    pin: { id, flags: pinFlags },
    words: {
      transcript: words?.transcript ?? findTranscriptBeside(file.input),
      roles: words?.roles,
      areRecognised: Boolean(lines?.some(({ isRecognised }) => isRecognised)),
    },
  };
}

export const chooseTone = ({ critical, warning }: SeverityCounts, isComplete: boolean): Tone =>
  critical > 0 ? 'bad' : warning > 0 || !isComplete ? 'doubt' : 'good';

export function toAutopsyPage(autopsy: Autopsy, options: TriageOptions = {}): Page {
  const { id, file, mode, timeline, incidents, refusal, leftOut, warnings, attribution } = autopsy;
  const setting = toSetting(autopsy, options);
  const doubt = mode === 'mono' ? explainMix(attribution) : refusal && `Not scorable: ${withNextStep(refusal)}`;
  return {
    kind: `Autopsy ${id}`,
    subject: nameCallFile(file),
    verdict: {
      text: summariseAutopsy(autopsy).replace(/^no/, 'No'),
      tone: chooseTone(countBySeverity(incidents), !refusal && !looksSwapped(autopsy)),
    },
    notes: [
      doubt,
      attribution && describeSource(attribution),
      attribution && describeSilences(attribution, 'caller'),
      ...listWarnings(warnings),
    ].filter((note) => note !== undefined),
    figures: [
      { name: 'Length', value: clock(timeline.durationSec, 0) },
      toTimeFigure('time_to_yield', spreadOf(autopsy.timesToYield), incidents),
      attribution
        ? toIndicativeFigure(attribution)
        : toTimeFigure('response_gap', spreadOf(autopsy.responseGaps), incidents),
      ...toSlowdownFigure(measureSlowdown([autopsy.responseGaps])),
    ],
    overview: setting.scene,
    summaries: options.base ? [tabulateTotals(totalsOfAutopsy(autopsy), options.base)] : [],
    cardsTitle: incidents.length > 0 ? 'Incidents, worst first' : 'What could not be judged',
    cards: [
      ...incidents.map((incident, index) => toIncidentCard(incident, index + 1, setting)),
      ...(mode === 'mono' ? [] : showRefusal(autopsy, setting.scene)),
    ],
    tables: [
      {
        title: 'Moments that could not be judged',
        columns: ['At', 'Why'],
        rows: leftOut.map(({ onsetSec, reason }) => [clock(onsetSec), reason]),
      },
    ],
    transcript: setting.scene.transcript,
  };
}

/** The moment that stands in the way of a verdict, to hear. */
function showRefusal({ refusal }: Autopsy, scene: Scene): Card[] {
  if (refusal?.atSec === undefined) return [];
  return [
    {
      badge: { text: 'No verdict', tone: 'doubt' },
      title: `The moment at ${clock(refusal.atSec)}`,
      sentences: [refusal.reason],
      meters: [],
      moments: [toRefusalMoment(scene, refusal)],
    },
  ];
}
