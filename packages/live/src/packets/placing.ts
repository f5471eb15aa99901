// Where on the call's clock a packet of audio belongs. Every time here is a count of samples.

/** A jitter buffer hides a packet that is this late. No audio is placed any earlier than that before it came. */
export const JITTER_SEC = 0.06;
/** A packet's place is final this long after it came. The packets that come meanwhile show whether it was on time. */
export const HINDSIGHT_SEC = 0.5;
/** Packets that come closer together than this were sent, or held up, together. */
export const BUNCH_SEC = 0.002;
/** A longer gap in the timestamps of a bunch is a jump, and no pause. */
const MAX_PAUSE_SEC = 5;
/** Two clocks that differ by less are in step. */
const SLACK_SEC = 0.004;
/** Fewer packets, or a shorter time, may all have been held up by chance. */
const STEADY = { packets: 3, sec: 0.2 };
/** A shorter quiet is part of a word, and is never cut. */
const MIN_REST_SEC = 0.1;

export interface Arrival {
  readonly samples: Int16Array;
  readonly isQuiet: boolean;
  readonly stream: number;
  readonly sequence: number;
  readonly timestamp: number;
  readonly arrived: number;
  /** The agent had sent it by then: it is when this packet came, or the first that overtook it. */
  readonly sentBy: number;
}

export interface PlacedPacket {
  readonly packet: Arrival;
  /** Quiet audio may start before the `end` of the last packet, and that much of it is then left out. */
  readonly start: number;
  /** Where all the audio so far ends. */
  readonly end: number;
  /** How much audio never came, between the last packet and this one. */
  readonly lost: number;
  /** How long it has been quiet at `end`. */
  readonly quietFor: number;
  /** Whether it is the first sound after a rest. */
  readonly isOnset: boolean;
  /** Whether it is played sooner than its timestamp says, to work off a backlog. */
  readonly isCatchingUp: boolean;
}

export interface Neighbours {
  readonly rate: number;
  readonly last: PlacedPacket | undefined;
  /** How many packets are missing since that one. */
  readonly missing: number;
  /** The packets that each came by themselves, in the order that they came. One that came in a bunch says nothing of the time. */
  readonly witnesses: readonly Arrival[];
}

/**
 * A packet follows the last one as their timestamps say, so jitter moves nothing. The timestamps give way to the
 * arrivals in three cases: the agent has stalled, all that follows is late too, or a rest allows a backlog to be dropped.
 */
export function placePacket(packet: Arrival, around: Neighbours): PlacedPacket {
  const { rate, last } = around;
  const { sentBy, isQuiet, samples } = packet;
  const { due, lost, pause, isInBunch } = followTimestamps(packet, around);
  const { prompt, isSteady } = consultWitnesses(packet, around);
  const [earliest, slack] = [sentBy - Math.round(JITTER_SEC * rate), SLACK_SEC * rate];
  const hasStalled = due < earliest;
  const isRested = !last || hasStalled || last.quietFor + pause >= MIN_REST_SEC * rate;
  const isOnset = isRested && !isQuiet;

  let start = due;
  if (hasStalled) start = sentBy < packet.arrived ? Math.max(earliest, Math.min(prompt, sentBy)) : sentBy;
  else if (prompt > due + slack && (isSteady || isOnset)) start = Math.max(due, Math.min(prompt, sentBy));
  else if (prompt < due - slack && isRested && (isSteady || (pause > 0 && !isInBunch)))
    start = Math.min(due, Math.max(prompt, sentBy));
  const before = last?.end ?? 0;
  if (!isQuiet) start = Math.max(start, before);

  const quietFor = isQuiet ? (last?.quietFor ?? Infinity) + pause + samples.length : 0;
  const end = Math.max(before, start + samples.length);
  return { packet, start, end, lost, quietFor, isOnset, isCatchingUp: start < due };
}

/** `pause` is the time in which the agent sent nothing. Timestamps that jump say nothing, so the audio then runs on. */
function followTimestamps(
  packet: Arrival,
  { rate, last, missing }: Neighbours,
): { due: number; lost: number; pause: number; isInBunch?: boolean } {
  if (!last) return { due: -Infinity, lost: 0, pause: 0 };
  const { length } = last.packet.samples;
  const [next, gap] = [last.start + length, packet.timestamp - last.packet.timestamp - length];
  const mostLost = missing * Math.max(length, packet.samples.length);
  const backlog = Math.max(0, next - last.packet.sentBy);
  const isInBunch = packet.sentBy - last.packet.sentBy < BUNCH_SEC * rate && gap <= MAX_PAUSE_SEC * rate;
  const leapsAhead = !isInBunch && gap > mostLost && next + gap - packet.sentBy > backlog + JITTER_SEC * rate;
  if (packet.stream !== last.packet.stream || gap < 0 || leapsAhead) {
    const lost = Math.min(mostLost, Math.max(0, packet.sentBy - next));
    return { due: next + lost, lost, pause: 0 };
  }
  const lost = Math.min(mostLost, gap);
  return { due: next + gap, lost, pause: gap - lost, isInBunch };
}

/** `prompt` is when the packet would have come, had it been as quick as the quickest of those that follow it. */
function consultWitnesses(packet: Arrival, { rate, witnesses }: Neighbours): { prompt: number; isSteady: boolean } {
  const { stream, sequence, timestamp, sentBy } = packet;
  let [prompt, count, until] = [Infinity, 0, sentBy];
  for (const witness of witnesses) {
    if (witness.arrived > sentBy + HINDSIGHT_SEC * rate) break;
    const implied = witness.arrived - (witness.timestamp - timestamp);
    if (witness.stream !== stream || witness.sequence < sequence || implied > sentBy + JITTER_SEC * rate) continue;
    [prompt, count, until] = [Math.min(prompt, implied), count + 1, witness.arrived];
  }
  return {
    prompt: count > 0 ? prompt : sentBy,
    isSteady: count >= STEADY.packets && until - sentBy >= STEADY.sec * rate,
  };
}
