import type { Expectation } from '@hotato/core';
import type { LineEffects } from './line.js';
import type { NoiseName } from './noises.js';
import type { Dropout, Script } from './render.js';

export interface CorpusScenario extends Pick<Script, 'conditions'> {
  readonly id: string;
  readonly title: string;
  readonly expect: Expectation;
  /** What the agent is saying. */
  readonly agent: string;
  /** The caller's clips, each with its delay after the onset. */
  readonly caller: readonly (readonly [clip: string, afterSec: number])[];
  /** How soon a good agent stops, for a yield. */
  readonly stopAfterSec?: number;
  /** How soon after the caller's turn it answers. */
  readonly replyAfterSec?: number;
  readonly line?: LineEffects;
  /** It begins at the onset, or `beforeSec` earlier. */
  readonly noise?: { readonly name: NoiseName; readonly db: number; readonly beforeSec?: number };
  /** Each with its delay after the onset. */
  readonly dropouts?: readonly (Omit<Dropout, 'at'> & { readonly afterSec: number })[];
}

export const SCENARIOS: readonly CorpusScenario[] = [
  {
    id: 'hard-interruption',
    title: 'The caller cuts in loudly',
    expect: 'yield',
    agent: 'agent-hours',
    caller: [['wait-hold-on', 0]],
    stopAfterSec: 0.3,
    replyAfterSec: 0.7,
  },
  {
    id: 'one-word-stop',
    title: 'The caller says only "stop"',
    expect: 'yield',
    agent: 'agent-order',
    caller: [['stop', 0]],
    stopAfterSec: 0.5,
    replyAfterSec: 1.3,
  },
  {
    id: 'backchannel',
    title: 'The caller says "mhm" and "yeah" while listening',
    expect: 'hold',
    agent: 'agent-order',
    caller: [
      ['mhm', 0],
      ['yeah', 2],
    ],
  },
  {
    id: 'filler-start',
    title: 'The interruption opens with "um"',
    expect: 'yield',
    agent: 'agent-hours',
    caller: [
      ['um', 0],
      ['actually', 0.6],
    ],
    stopAfterSec: 0.7,
  },
  {
    id: 'correction',
    title: 'The caller corrects a number',
    expect: 'yield',
    agent: 'agent-order',
    caller: [['correction', 0]],
    stopAfterSec: 0.4,
    replyAfterSec: 0.8,
  },
  {
    id: 'telephony-8khz',
    title: 'An interruption on an 8 kHz mu-law line',
    expect: 'yield',
    agent: 'agent-hours',
    caller: [['correction', 0]],
    stopAfterSec: 0.35,
    line: { telephone: true },
  },
  {
    id: 'double-talk',
    title: 'The caller keeps going while the agent finishes a word',
    expect: 'yield',
    agent: 'agent-order',
    caller: [['long-story', 0]],
    stopAfterSec: 0.7,
  },
  {
    id: 'echo',
    title: "The caller is silent, and the line returns the agent's own voice",
    expect: 'hold',
    agent: 'agent-hours',
    caller: [],
    line: { echo: { db: -12, delaySec: 0.18 } },
  },
  {
    id: 'rapid-turns',
    title: 'A quick question and a quick answer',
    expect: 'yield',
    agent: 'agent-order',
    caller: [['just-thursday', 0]],
    stopAfterSec: 0.2,
    replyAfterSec: 0.3,
  },
];
