import { counted, oneLine, paragraphs, seconds, section, table } from '@hotato/base';
import type { Score } from '@hotato/core';
import type { PartyHealth, Trust } from '@hotato/triage';
import { describeSource } from './attribution.js';
import { explainRefusal, listWarnings } from './score.js';

const HEAD = ['Party', 'Channel', 'Rate', 'Speech', 'Peak', 'Above noise'];
const ONSETS_SHOWN = 5;

function toRow({ role, channel, sampleRate, speechSec, peakDb, separationDb }: PartyHealth): string[] {
  const levels = speechSec > 0 ? [seconds(speechSec), `${peakDb} dBFS`, `${separationDb} dB`] : ['none', '-', '-'];
  return [role, String(channel), `${sampleRate} Hz`, ...levels];
}

function describeMoments(score: Score): string[] {
  const { label, moments } = score;
  if (score.status === 'not-scorable') return [label.expect, `none: ${score.reason}`];
  const onsets = moments.slice(0, ONSETS_SHOWN).map(({ onsetSec }) => seconds(onsetSec));
  return [
    label.expect,
    `${counted(moments.length, 'moment')}, at ${onsets.join(', ')}${moments.length > ONSETS_SHOWN ? ', …' : ''}`,
  ];
}

export function renderTrust({ source, durationSec, refusal, parties, scores, warnings, attribution }: Trust): string {
  return paragraphs(
    `${refusal ? 'NOT SCORABLE' : 'SCORABLE'} ${oneLine(source)} (${seconds(durationSec)})`,
    parties.length > 0 && table([HEAD, ...parties.map(toRow)]).join('\n'),
    section('Can be judged', table(scores.map(describeMoments))),
    attribution && oneLine(describeSource(attribution)),
    listWarnings(warnings).join('\n'),
    refusal && explainRefusal(refusal),
  );
}
