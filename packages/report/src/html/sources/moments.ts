import { clock } from '@hotato/base';
import { compareWithAudio, maskTranscript } from '@hotato/conversation';
import {
  type Call,
  type Incident,
  type JudgedMoment,
  type Label,
  type Refusal,
  type ResponseVerdict,
  type Score,
  toAudioSource,
  toTimeline,
} from '@hotato/core';
import { focusOn } from '@hotato/findings';
import type { DrawnMoment, Flag, Scene, TranscriptLine } from '../page.js';

const MAX_MOMENTS = 3;
/** What to play of a moment that has a time but no length. */
const GLIMPSE_SEC = 3;
const OPENING_SEC = 18;
/** What begins an incident that has no label, where that is not a silence. */
const FLAGS: Partial<Record<Incident['kind'], string>> = {
  'late-greeting': 'call connects',
  dropout: 'audio runs dry',
  'cut-off': 'reply breaks off',
  distorted: 'audio is garbled',
  'echo-loop': 'loop begins',
  repetition: 'said again',
  'spoken-markup': 'markup is spoken',
};

export function toLines(call: Parameters<typeof compareWithAudio>[0]): TranscriptLine[] | undefined {
  const transcript = compareWithAudio(call);
  return transcript && maskTranscript(transcript);
}

export function toScene(call: Call, transcript = toLines(call)): Scene {
  return { audio: toAudioSource(call), timeline: toTimeline(call), transcript, isMix: call.recording?.speech.isOneMix };
}

/** With no time to go to, it is the start of the call. */
export function momentAt(scene: Scene, at: number | undefined, text?: string): DrawnMoment {
  if (at === undefined)
    return { scene, span: { start: 0, end: OPENING_SEC }, flags: [], caption: 'The start of the call' };
  return { scene, span: { start: at, end: at + GLIMPSE_SEC }, flags: text === undefined ? [] : [{ at, text }] };
}

/** What the reason for having no verdict is about, or else the onset that was asked for. */
export function toRefusalMoment(scene: Scene, { atSec }: Pick<Refusal, 'atSec'>, onsetSec?: number): DrawnMoment {
  const at = atSec ?? onsetSec;
  return momentAt(scene, at, at === onsetSec ? 'onset' : 'no verdict');
}

/** The deciding moment, then the next few that failed. */
export function toScoreMoments(scene: Scene, score: Score): DrawnMoment[] {
  const { label } = score;
  if (score.status === 'not-scorable') return [toRefusalMoment(scene, score, label.at)];
  const others = score.moments
    .filter((moment) => !moment.passed && moment !== score.moment)
    .slice(0, MAX_MOMENTS - 1)
    .map((moment) => ({
      ...toVerdictMoment(scene, moment, label),
      caption: `Also at ${clock(moment.onsetSec)}: ${moment.reasons.join(' ')}`,
    }));
  return [toVerdictMoment(scene, score.moment, label), ...others];
}

export function toIncidentMoment(
  scene: Scene,
  { kind, span, failed, breakdown, confidence, party }: Incident,
): DrawnMoment {
  if (confidence !== undefined) return toMixMoment(scene, span, party === 'agent');
  if (kind === 'echo-suspected') return { scene, span, flags: [] };
  if (!failed)
    return { scene, span, fault: span, flags: [{ at: span.start, text: FLAGS[kind] ?? 'silence' }], breakdown };
  const faults = failed.moment.faults.filter((fault) => (fault === 'early-start') === (kind === 'talk-over'));
  return { ...toVerdictMoment(scene, { ...failed.moment, faults }, failed.label), span, breakdown };
}

/** A mix proves no fault, so none is drawn. */
function toMixMoment(scene: Scene, span: DrawnMoment['span'], isAnswer: boolean): DrawnMoment {
  const answer = [
    { at: span.start, text: 'caller ends' },
    { at: span.end, text: 'agent answers' },
  ];
  return { scene, span, flags: isAnswer ? answer : [{ at: span.start, text: 'silence' }] };
}

export function toLongestWaitMoment(scene: Scene, { longest }: ResponseVerdict, withinSec: number): DrawnMoment {
  return toAnswerMoment(scene, longest, withinSec);
}

function toVerdictMoment(scene: Scene, moment: JudgedMoment, { expect, within = null }: Label): DrawnMoment {
  const { onsetSec, windowEndSec, talksUntilSec, didStop, faults } = moment;
  if (expect === 'respond' || faults[0] === 'early-start') return toAnswerMoment(scene, moment, within ?? 0);
  const span = focusOn(moment);
  const stop: Flag[] = didStop ? [{ at: talksUntilSec, text: 'agent stops' }] : [];
  if (expect === 'hold') {
    const resumesSec = scene.timeline.agent.find(({ start }) => start > talksUntilSec)?.start ?? Infinity;
    const fault = moment.passed ? undefined : { start: talksUntilSec, end: resumesSec };
    return { scene, span, fault, flags: [{ at: onsetSec, text: 'sound' }, ...(fault ? stop : [])] };
  }
  const boundSec = Math.min(windowEndSec, onsetSec + (within ?? Infinity));
  const isLate = faults.some((fault) => fault !== 'talk-over');
  return {
    scene,
    span,
    fault: moment.passed ? undefined : { start: isLate ? boundSec : onsetSec, end: talksUntilSec },
    flags: [{ at: onsetSec, text: 'caller cuts in' }, { at: boundSec, text: 'bound', isBound: true }, ...stop],
  };
}

function toAnswerMoment(scene: Scene, moment: JudgedMoment, withinSec: number): DrawnMoment {
  const { callerTurnEndSec: end, windowEndSec, prematureStartSec, responseGapSec, faults, breakdown } = moment;
  if (!prematureStartSec || faults[0] === 'slow-response')
    return { ...toWaitMoment(scene, { start: end, end: windowEndSec }, responseGapSec !== null, withinSec), breakdown };
  const span = { start: end - prematureStartSec, end };
  const flags = [
    { at: span.start, text: 'agent starts' },
    { at: end, text: 'caller ends' },
  ];
  return { scene, span, fault: moment.passed ? undefined : span, flags };
}

function toWaitMoment(scene: Scene, span: DrawnMoment['span'], isAnswered: boolean, withinSec: number): DrawnMoment {
  const boundSec = span.start + withinSec;
  return {
    scene,
    span,
    fault: span.end > boundSec ? { start: boundSec, end: span.end } : undefined,
    flags: [
      { at: span.start, text: 'caller ends' },
      { at: boundSec, text: 'bound', isBound: true },
      ...(isAnswered ? [{ at: span.end, text: 'agent answers' }] : []),
    ],
  };
}
