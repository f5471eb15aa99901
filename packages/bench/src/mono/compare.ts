import {
  type Call,
  examineCall,
  findTurns,
  findWaits,
  type Incident,
  lengthOf,
  requireRecording,
  type Span,
} from '@hotato/core';

/** How a mix with turns differs from its two channels. */
export interface Difference {
  readonly isAccepted: boolean;
  /** For each response gap of the two channels, the error of the mix's, or null where it has none. */
  readonly errorsSec: readonly (number | null)[];
  /** Slow answers in the two channels, and how many of those the mix does not give to the agent. */
  readonly slow: number;
  readonly missed: number;
  /** Silences given to the agent that the two channels do not show as any wait of the caller's. */
  readonly wronglyBlamed: number;
}

/** A shorter gap is a breath in a mix, and is not measured. */
const MIN_GAP_SEC = 0.25;

const overlaps = (one: Span, other: Span): boolean => one.start < other.end && other.start < one.end;

function listAnswers(stereo: Call): Span[] {
  const recording = requireRecording(stereo);
  return findWaits(recording, findTurns(recording))
    .filter(({ answered, waitedSec }) => answered && waitedSec >= MIN_GAP_SEC)
    .map(({ callerTurn: { end }, waitedSec }) => ({ start: end, end: end + waitedSec }));
}

export function compareWithChannels(stereo: Call, mix: Call): Difference {
  const { attribution, incidents } = examineCall(mix);
  const answers = listAnswers(stereo);
  const isAnswer = ({ span }: Incident): boolean => answers.some((answer) => overlaps(answer, span));
  const slow = examineCall(stereo).incidents.filter(
    (incident) => ['latency-spike', 'dead-air'].includes(incident.kind) && isAnswer(incident),
  );
  const blamed = incidents.filter(({ party }) => party === 'agent');
  return {
    isAccepted: attribution !== undefined,
    errorsSec: answers.map((answer) => {
      const gap = attribution?.responseGaps.find((each) => overlaps(each, answer));
      return gap ? Math.abs(lengthOf(gap) - lengthOf(answer)) : null;
    }),
    slow: slow.length,
    missed: slow.filter(({ span }) => !blamed.some((each) => overlaps(each.span, span))).length,
    wronglyBlamed: blamed.filter((incident) => !isAnswer(incident)).length,
  };
}

/** How many of a bare mix's long silences are no wait for the agent's answer. */
export function countOthersSilences(stereo: Call, mix: Call): { others: number; all: number } {
  const [answers, { incidents }] = [listAnswers(stereo), examineCall(mix)];
  const others = incidents.filter(({ span }) => !answers.some((answer) => overlaps(answer, span)));
  return { others: others.length, all: incidents.length };
}
