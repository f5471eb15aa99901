import { rounded } from '@hotato/base';
import { DEFAULT_THRESHOLDS, type Thresholds, toLabelFile, toStoredThresholds } from '@hotato/core';
import type { LabelFile } from '@hotato/schema';
import type { LineEffects } from './line.js';
import { findEnd, nextCut, type PlacedClip, type Script } from './render.js';
import type { CorpusScenario } from './scenarios.js';

/** A call whose right answer is known by construction. */
export interface StagedCall {
  readonly label: LabelFile;
  readonly script: Script;
  readonly variant: string;
  /** Null when the agent never stops. */
  readonly secondsToYield: number | null;
  readonly thresholds?: Partial<Thresholds>;
}

export interface Staging {
  readonly name: string;
  readonly onsetSec: number;
  readonly line?: LineEffects;
}

/** A turn of the caller's with a pause in it. */
export interface Hesitation {
  readonly id: string;
  readonly title: string;
  /** The clips before the pause, and the one after it. */
  readonly before: readonly string[];
  readonly after: string;
  readonly pauseSec: number;
  /** How soon after the caller's turn a good agent answers, and how soon it must. */
  readonly answerAfterSec: number;
  readonly within?: number;
  /** What a bad agent says, and how far into the pause. After a brief one it still answers in time. */
  readonly cutIn: { readonly clip: string; readonly afterSec: number; readonly lengthSec?: number };
}

export const FALSE_STOP_SEC = 0.3;
export const SLOW_STOP_SEC = 1.25;
const AGENT_START_SEC = 0.2;
const HESITATION_ONSET_SEC = 0.5;
const WORD_GAP_SEC = 0.1;
/** A label allows a pause that is this much longer than its own, or the two parts could be two turns. */
const PAUSE_SLACK_SEC = 0.4;

export function stageCutIn(
  scenario: CorpusScenario,
  { name, onsetSec, line }: Staging,
  stopAfterSec: number | undefined,
): StagedCall {
  const { noise, conditions, dropouts } = scenario;
  const caller = scenario.caller.map(([clip, afterSec]) => ({ clip, at: onsetSec + afterSec }));
  const speech = { clip: scenario.agent, at: AGENT_START_SEC };
  const until = stopAfterSec === undefined ? undefined : nextCut(speech, onsetSec + stopAfterSec);
  const replies = until !== undefined && stopAfterSec === scenario.stopAfterSec && scenario.replyAfterSec !== undefined;
  const reply = replies
    ? [{ clip: 'agent-reply', at: Math.max(...caller.map(findEnd)) + (scenario.replyAfterSec ?? 0) }]
    : [];
  const id = name ? `${scenario.id}-${name}` : scenario.id;
  return {
    label: toLabelFile({ id, title: scenario.title }, { expect: scenario.expect, at: onsetSec }),
    script: {
      durationSec: onsetSec + 4.5,
      caller,
      agent: [{ ...speech, until }, ...reply],
      line: { ...line, ...scenario.line },
      noise: noise && { name: noise.name, db: noise.db, at: onsetSec - (noise.beforeSec ?? 0) },
      conditions,
      dropouts: dropouts?.map(({ afterSec, ...dropout }) => ({ ...dropout, at: onsetSec + afterSec })),
    },
    variant: name,
    secondsToYield: until === undefined ? null : rounded(until - onsetSec),
  };
}

/** A good agent waits for the rest of the turn. A bad one answers in the pause. */
export function stageHesitation(hesitation: Hesitation, cutsIn: boolean): StagedCall {
  const { id, title, before, after, pauseSec, answerAfterSec, within, cutIn } = hesitation;
  const start: PlacedClip[] = [];
  for (const clip of before) {
    const last = start.at(-1);
    start.push({ clip, at: last ? findEnd(last) + WORD_GAP_SEC : HESITATION_ONSET_SEC });
  }
  const pauseAt = findEnd(start.at(-1) as PlacedClip);
  const rest = { clip: after, at: pauseAt + pauseSec };
  const cutInAt = pauseAt + cutIn.afterSec;
  const answer = { clip: 'agent-reply', at: findEnd(rest) + answerAfterSec };
  const early = { clip: cutIn.clip, at: cutInAt };
  const bad = cutIn.lengthSec ? [{ ...early, until: cutInAt + cutIn.lengthSec }, answer] : [early];
  const thresholds = { turnGapSec: rounded(pauseSec + PAUSE_SLACK_SEC) };
  const about = { id, title, thresholds: toStoredThresholds({ ...DEFAULT_THRESHOLDS, ...thresholds }) };
  return {
    label: toLabelFile(about, { expect: 'respond', at: HESITATION_ONSET_SEC, within, maxTalkOver: 0 }),
    script: {
      durationSec: Math.ceil(findEnd(rest) + (within ?? 2) + 1),
      caller: [...start, rest],
      agent: cutsIn ? bad : [answer],
    },
    variant: '',
    secondsToYield: null,
    thresholds,
  };
}
