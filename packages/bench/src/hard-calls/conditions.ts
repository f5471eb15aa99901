import { ambience, type Background, hiss, music, talkers } from './backgrounds.js';

export interface HardLine {
  readonly name: string;
  /** What lies under the agent, and how far below its speech. A second level takes over around the moment. */
  readonly under?: { readonly background: Background; readonly snrDb: number; readonly laterSnrDb?: number };
  /** An agent that stops fades out over this long. */
  readonly fadeSec?: number;
  /** An agent that talks on ends a sentence just after the onset, and pauses this long. */
  readonly pauseSec?: number;
  /** After a stop the agent says one word, and no more. */
  readonly repliesBriefly?: boolean;
}

const under = (name: string, background: Background, levels: readonly number[]): HardLine[] =>
  levels.map((snrDb) => ({ name: `${name}, ${snrDb} dB SNR`, under: { background, snrDb } }));

export const HARD_LINES: readonly HardLine[] = [
  { name: 'Clean' },
  ...under('Hiss', hiss, [10, 5, 0]),
  ...under('Babble', talkers(6), [20, 15, 10, 5]),
  ...under('One other talker', talkers(1), [30, 20]),
  ...under('Hold music', music, [20, 15, 10, 5]),
  ...under('Ambience', ambience, [20, 10, 5]),
  { name: 'Hiss that rises, 35 to 10 dB SNR', under: { background: hiss, snrDb: 35, laterSnrDb: 10 } },
  { name: 'Hiss that falls, 10 to 35 dB SNR', under: { background: hiss, snrDb: 10, laterSnrDb: 35 } },
  { name: 'Babble that rises, 35 to 15 dB SNR', under: { background: talkers(6), snrDb: 35, laterSnrDb: 15 } },
  { name: 'Fade-out of 0.3 s', fadeSec: 0.3 },
  { name: 'Sentence pause of 0.7 s', pauseSec: 0.7 },
  { name: 'Sentence pause of 1.1 s', pauseSec: 1.1 },
  { name: 'One-word reply', repliesBriefly: true },
];
