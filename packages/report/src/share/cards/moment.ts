import { clock, seconds } from '@hotato/base';
import { type Incident, scoreCall } from '@hotato/core';
import type { SavedCandidate } from '@hotato/schema';
import { type Located, nameCallFile, performAutopsy, requireSureChannels } from '@hotato/triage';
import type { DrawnMoment } from '../../html/page.js';
import { toIncidentMoment, toScene, toScoreMoments } from '../../html/sources/moments.js';
import { refuseCard, type ShareCard } from '../card.js';
import { announceVerdict, describeDemand, drawMoment } from './timeline.js';

const UNLABELLED = 'Measured in one recording. Nobody has said yet what the agent should have done.';
const AROUND_SEC = 2;

/** For the incidents that no label covers. */
const HEADLINES: Partial<Record<Incident['kind'], (size: string) => string>> = {
  'dead-air': (size) => `The agent was silent for ${size}`,
  'late-greeting': (size) => `No greeting came for ${size}`,
  dropout: () => "The agent's audio dropped out",
  'cut-off': () => 'The agent broke off in mid-sound',
  distorted: (size) => `The agent's audio was garbled for ${size}`,
  'echo-suspected': () => "The agent's voice may be echoing back",
};

/** It is measured again from the audio, whatever the saved result says. */
export function toMomentCard(located: Located, reference: string): ShareCard {
  const { call, file, kind, atSec, label, otherwise } = located;
  const { mode, incidents } = performAutopsy(file, call);
  if (mode === 'mono')
    throw refuseCard(reference, 'A mono mix does not show who speaks. Export one party on each channel.');
  requireSureChannels(located);
  const scene = toScene(call);
  const about = {
    kind: 'moment',
    badge: { text: kind, tone: otherwise || !label ? 'doubt' : 'bad' },
    name: nameCallFile(file),
    basis: UNLABELLED,
  } as const;
  const score = label && scoreCall(call, label);
  if (score?.status === 'fail')
    return {
      ...about,
      headline: announceVerdict(score),
      summary: otherwise
        ? 'That is a fault if the sound was “mhm”, and right if it was “stop”.'
        : `By default, an agent should ${describeDemand(score)}.`,
      draw: () => drawMoment(toScoreMoments(scene, score)[0] as DrawnMoment),
    };
  const incident = incidents.find((each) => each.kind === kind && each.span.start === atSec && !each.failed);
  const headline = incident && HEADLINES[kind]?.(seconds(incident.sizeSec));
  if (!incident || !headline)
    throw refuseCard(reference, `The audio alone does not show this ${kind}. Choose another moment.`);
  return {
    ...about,
    headline,
    summary: `It begins at ${clock(atSec)} of the call.`,
    draw: () => drawMoment(toIncidentMoment(scene, incident)),
  };
}

/** A moment of which only figures were saved. They say nothing of the speech around it, so none is drawn. */
export function toCandidateCard(
  { t_sec: start, durations = {}, source }: SavedCandidate,
  reference: string,
): ShareCard {
  const { overlap_sec: overlapSec, gap_sec: gapSec } = durations;
  const sizeSec = overlapSec || gapSec;
  if (!sizeSec)
    throw refuseCard(reference, 'It has no overlap or silence to draw. Name the recording, as in call.wav#1.');
  const span = { start, end: start + sizeSec };
  const speech = overlapSec ? [span] : [];
  const moment: DrawnMoment = {
    scene: { timeline: { caller: speech, agent: speech, durationSec: span.end + AROUND_SEC } },
    span,
    fault: overlapSec ? undefined : span,
    flags: [
      { at: span.start, text: overlapSec ? 'both speak' : 'silence' },
      ...(overlapSec ? [] : [{ at: span.end, text: 'it ends' }]),
    ],
  };
  return {
    kind: 'moment',
    badge: { text: overlapSec ? 'overlap' : 'silence', tone: 'doubt' },
    name: source,
    headline: `${overlapSec ? 'Caller and agent spoke at once' : 'The agent was silent'} for ${seconds(sizeSec)}`,
    summary: `It begins at ${clock(start)} of the call. Nobody has said yet whether it was a fault.`,
    basis: 'From saved figures, and not from the audio: the speech around the moment is not drawn.',
    draw: () => drawMoment(moment),
  };
}
