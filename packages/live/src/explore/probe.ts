import { rounded } from '@hotato/base';
import type { Expectation, Label, RoutePoint } from '@hotato/core';
import { EAR_SLACK_SEC } from '../ear.js';
import { type ExploredCell, POSITIONS, type Position, type ProbeSound } from './exploration.js';
import type { Kit } from './kit.js';
import { findPoint, type SoundNeeds } from './points.js';
import { findLongestStop, measureSpoken, type ReplyShape } from './reply.js';
import type { Survey } from './survey.js';

/** One sound at one position of one turn, and what the agent should do about it. */
export type Spot = Pick<ExploredCell, 'turn' | 'position' | 'sound' | 'expect'>;

/** One try of a spot, before it is played. */
export interface Probe extends Spot {
  readonly label: Label;
  /** The caller's own turn after a reply has none. */
  readonly point?: RoutePoint;
}

/** What the earlier tries of a spot were. */
export interface History {
  readonly attempt: number;
  /** How many of the last ones in a row showed nothing. */
  readonly misses: number;
  /** From 0 to 1, and the same for all the tries of a spot. */
  readonly luck: number;
}

/** How long the reply goes on past the time by which the agent must have stopped, or may. */
const SPARE_SEC = { yield: 0.4, hold: 0.2, respond: 0.3 } as const;
/** What is allowed for an answer beyond the agent's longest wait. */
const ANSWER_SPARE_SEC = 3;
const MAX_BOUND_SEC = 60;
const ENDS_SEC = 3;
const BACK_OFF_SEC = 0.4;
const LEAD_SEC = { least: 0.6, pastBound: 0.3 } as const;
/** Steps of this size never come back to a point, and always fall in one of the widest gaps. */
const GOLDEN_SHARE = (Math.sqrt(5) - 1) / 2;

export const takesTurn = (sound: ProbeSound): boolean => sound !== 'backchannel' && sound !== 'noise';

/** Undefined where nothing can rightly be expected. */
function findExpectation({ options }: Kit, survey: Survey, spot: Omit<Spot, 'expect'>): Expectation | undefined {
  const { turn, position, sound } = spot;
  const isProtected = options.uninterruptible?.includes(turn) ?? false;
  const canAnswer = turn !== survey.hangsUpAfter;
  if (sound === 'pause' || position === 'answer')
    return sound === 'pause' && position === 'answer' && canAnswer ? 'respond' : undefined;
  if (position === 'end') return takesTurn(sound) && !isProtected && canAnswer ? 'respond' : undefined;
  if (position === 'tool') return takesTurn(sound) && isProtected ? undefined : 'respond';
  return takesTurn(sound) && !isProtected ? 'yield' : 'hold';
}

/** Every spot at which the first call's replies leave room for a verdict. */
export function listSpots(kit: Kit, survey: Survey): Spot[] {
  const hasRoom = (spot: Spot): boolean =>
    spot.position === 'answer' || aim(kit, survey, spot, { attempt: 0, misses: 0, luck: 0 }).point !== undefined;
  return survey.replies.flatMap((replies, turn) =>
    POSITIONS.flatMap((position) =>
      kit.sounds.flatMap((sound) => {
        const expect = replies.length > 0 && findExpectation(kit, survey, { turn, position, sound });
        if (!expect) return [];
        const spot = { turn, position, sound, expect };
        return [spot, ...listStandIns(kit, survey, spot)].find(hasRoom) ?? [];
      }),
    ),
  );
}

/** A "one moment" before a tool is too short to show a stop, so a sound in it is judged as one in the tool's silence is. */
function listStandIns(kit: Kit, survey: Survey, spot: Spot): Spot[] {
  const precedesTool = spot.position === 'start' && survey.replies[spot.turn]?.[0]?.[1]?.tool !== undefined;
  const expect = precedesTool && findExpectation(kit, survey, { ...spot, position: 'tool' });
  return expect ? [{ ...spot, expect }] : [];
}

/** The stretch of speech after a tool's silence that the agent still owes, if that is what the probe is about. */
export function findOwedStretch({ position, expect, point }: Probe): number | undefined {
  if (position === 'tool') return point?.stretch;
  return position === 'start' && expect === 'respond' ? 1 : undefined;
}

/** About one for each second of a reply that its `start` and `late` do not reach. */
export const countPoints = ({ replies }: Survey, { turn, position }: Spot): number =>
  position === 'middle' ? Math.max(1, measureSpoken(replies[turn]?.[0] ?? []) - ENDS_SEC) : 1;

/** Chooses the point and the bounds for the next try of a spot. */
export function aim(kit: Kit, survey: Survey, spot: Spot, history: History): Probe {
  const { turn, position, sound, expect } = spot;
  const probe = { turn, position, sound, expect, label: toLabel(kit, survey, spot) };
  if (position === 'answer') return probe;
  const fit = toFit(kit, spot, history);
  const replies = survey.replies[turn] as ReplyShape[];
  const backOffSec = position === 'late' ? BACK_OFF_SEC * history.misses : 0;
  const reply = chooseReply(
    replies.filter((each) => findPoint(each, position, fit)),
    position,
    history,
  );
  const roomier = { ...fit, roomSec: fit.roomSec + backOffSec };
  return { ...probe, point: reply && (findPoint(reply, position, roomier) ?? findPoint(reply, position, fit)) };
}

/** The shortest reply is the safe one to aim by. Near the end that may be far too early, so the others have their turn. */
function chooseReply(
  replies: readonly ReplyShape[],
  position: Position,
  { attempt, misses }: History,
): ReplyShape | undefined {
  const sorted = replies.toSorted((one, other) => measureSpoken(one) - measureSpoken(other));
  if (misses > 0 || (position !== 'late' && position !== 'end')) return sorted[0];
  return sorted[Math.floor(sorted.length * ((0.5 + attempt * (1 - GOLDEN_SHARE)) % 1))];
}

function toFit(kit: Kit, { sound, expect }: Spot, { attempt, luck }: History): SoundNeeds {
  const { yieldWindowSec, afterTurnSec, minStopSec, turnGapSec } = kit.settings.thresholds;
  const soundSec = kit.utterances[sound].samples.length / kit.transport.sampleRate;
  const boundSec = { yield: kit.withinSec, hold: Infinity, respond: 0 }[expect];
  const windowSec = Math.min(yieldWindowSec, soundSec + afterTurnSec, boundSec);
  return {
    roomSec: windowSec + SPARE_SEC[expect],
    earliestInSilenceSec: Math.max(minStopSec, turnGapSec + EAR_SLACK_SEC) + EAR_SLACK_SEC / 2,
    beforeReplySec: takesTurn(sound) ? findLeadSec(kit, soundSec) : undefined,
    mustOutlastSpeech: expect === 'respond' && !takesTurn(sound),
    attempt,
    share: (0.4 + 0.2 * luck + attempt * GOLDEN_SHARE) % 1,
  };
}

/** The reply is due once the agent should have heard the caller, and while the caller still has something to say. */
const findLeadSec = ({ withinSec }: Kit, soundSec: number): number =>
  Math.max(LEAD_SEC.least, Math.min(withinSec + LEAD_SEC.pastBound, soundSec - LEAD_SEC.least));

export function toLabel({ withinSec, options }: Kit, { replies }: Survey, spot: Spot): Label {
  const { turn, position, sound, expect } = spot;
  if (expect !== 'respond') return expect === 'yield' ? { expect, within: withinSec } : { expect };
  const longestWaitSec = Math.max(...replies.map(([reply]) => reply?.[0]?.silenceSec ?? 0));
  const own = replies[turn]?.[0] as ReplyShape;
  // The agent may finish its tool's work before it answers.
  const awaitsTool = position === 'tool' || position === 'start';
  const toolSec = awaitsTool ? Math.max(own[0]?.silenceSec ?? 0, findLongestStop([own])) : 0;
  const answerSec = options.answerWithin ?? longestWaitSec + ANSWER_SPARE_SEC;
  const within = rounded(Math.min(MAX_BOUND_SEC, answerSec + toolSec));
  if (sound === 'pause') return { expect, within, maxTalkOver: 0 };
  return { expect, within, maxTalkOver: null, ...(awaitsTool && takesTurn(sound) && { quietWithin: withinSec }) };
}
