import { rounded } from '@hotato/base';
import type { RoutePoint } from '@hotato/core';
import { APART_SEC } from '../replay/proof.js';
import type { Position } from './exploration.js';
import { measureSpoken, type ReplyShape } from './reply.js';

/** What a sound needs of a reply, and which try this is. Times are in seconds. */
export interface SoundNeeds {
  /** How long the agent must have left to speak for a stop, or the lack of one, to show. */
  readonly roomSec: number;
  /** A sound that comes sooner into a silence would belong to the turn before it. */
  readonly earliestInSilenceSec: number;
  /** For a turn of the caller's, which the agent must not start its reply over: how long before that reply it begins. */
  readonly beforeReplySec?: number;
  /** Whether the sound must end in a silence, since the wait for the agent's next words is what is judged. */
  readonly mustOutlastSpeech: boolean;
  /** From 0. */
  readonly attempt: number;
  /** Where in the middle to go, from 0 to 1. */
  readonly share: number;
}

/** The caller knows no sooner that the agent has begun. */
const FIRST_INSTANT_SEC = 0.1;
const LAST_INSTANT_SEC = 0.3;
/** A little less than "mhm" lasts. */
const LAST_WORD_SEC = 0.2;

interface Part {
  /** The point at which it begins, counted from the last tool before it. */
  readonly from: RoutePoint;
  readonly lengthSec: number;
  readonly followsTool: boolean;
  readonly isLast: boolean;
}

function listParts(reply: ReplyShape): Part[] {
  return reply.map(({ lengthSec }, index) => {
    const stretch = Math.max(
      0,
      reply.slice(0, index + 1).findLastIndex(({ tool }) => tool),
    );
    const from = { stretch, afterSec: measureSpoken(reply.slice(stretch, index)) };
    return { from, lengthSec, followsTool: index > 0 && stretch === index, isLast: index === reply.length - 1 };
  });
}

const into = ({ from }: Part, seconds: number): RoutePoint => ({ ...from, afterSec: rounded(from.afterSec + seconds) });

const beforeEnd = (part: Part, leftSec: number): RoutePoint => ({
  ...into(part, part.lengthSec - leftSec),
  ...(part.isLast && { leftSec: rounded(leftSec) }),
});

/** Where a position is in this reply, if it has it. */
export function findPoint(
  reply: ReplyShape,
  position: Exclude<Position, 'answer'>,
  fit: SoundNeeds,
): RoutePoint | undefined {
  if (position === 'tool') return findToolPoint(reply, fit);
  const parts = listParts(reply);
  const measureChoice = ({ lengthSec }: Part): number => lengthSec - fit.roomSec - FIRST_INSTANT_SEC;
  const usable = parts.filter((part) => measureChoice(part) >= 0);
  switch (position) {
    case 'start': {
      const first = usable.find(({ from }) => from.stretch === 0);
      return first && into(first, fit.mustOutlastSpeech ? first.lengthSec - LAST_WORD_SEC : FIRST_INSTANT_SEC);
    }
    case 'after-tool': {
      const resumed = usable.filter(({ followsTool }) => followsTool);
      const part = resumed[fit.attempt % resumed.length];
      return part && into(part, FIRST_INSTANT_SEC);
    }
    case 'middle': {
      const choiceSec = usable.reduce((sum, part) => sum + measureChoice(part), 0);
      let seconds = fit.share * choiceSec;
      for (const part of choiceSec >= 2 * APART_SEC ? usable : []) {
        if (seconds <= measureChoice(part)) return into(part, FIRST_INSTANT_SEC + seconds);
        seconds -= measureChoice(part);
      }
      return undefined;
    }
    case 'late': {
      const last = usable.at(-1);
      return last && measureChoice(last) >= APART_SEC ? beforeEnd(last, fit.roomSec) : undefined;
    }
    case 'end': {
      const last = parts.at(-1);
      return last && last.lengthSec >= LAST_INSTANT_SEC + APART_SEC ? beforeEnd(last, LAST_INSTANT_SEC) : undefined;
    }
  }
}

/** Tries go round the tools. A turn of the caller's comes near the end of the silence, and the next time near its start. */
function findToolPoint(
  reply: ReplyShape,
  { earliestInSilenceSec, beforeReplySec, attempt }: SoundNeeds,
): RoutePoint | undefined {
  const silences = [...reply.entries()].filter(
    ([, { tool, silenceSec }]) => tool && silenceSec >= earliestInSilenceSec + LAST_INSTANT_SEC,
  );
  const chosen = silences[attempt % silences.length];
  if (!chosen) return undefined;
  const [stretch, { silenceSec }] = chosen;
  const isLate = beforeReplySec !== undefined && Math.floor(attempt / silences.length) % 2 === 0;
  return {
    stretch,
    afterSec: measureSpoken(reply.slice(0, stretch)),
    silenceSec: rounded(Math.max(earliestInSilenceSec, isLate ? silenceSec - beforeReplySec : 0)),
  };
}
