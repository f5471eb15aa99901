import type { Conditions } from '@hotato/core';
import type { CorpusScenario } from '../scenarios.js';
import type { CutInScenario } from './cut-ins.js';

interface BadLine extends Pick<CorpusScenario, 'dropouts'> {
  readonly id: string;
  readonly what: string;
  readonly conditions?: Conditions;
}

/** Each is a telephone line, with one more fault or several. */
const LINES: readonly BadLine[] = [
  { id: 'narrowband', what: 'a plain telephone line' },
  { id: 'packet-loss', what: 'a line that loses 10 % of its packets', conditions: { packetLoss: 0.1 } },
  {
    id: 'concealed-loss',
    what: 'a line that loses 20 % of its packets, and conceals that',
    conditions: { packetLoss: 0.2, concealLoss: true },
  },
  {
    id: 'dropouts',
    what: 'a line on which both voices drop out',
    dropouts: [
      { role: 'caller', afterSec: 0.12, lengthSec: 0.06 },
      { role: 'caller', afterSec: 1.1, lengthSec: 0.2 },
      { role: 'agent', afterSec: 0.05, lengthSec: 0.15 },
      { role: 'agent', afterSec: 1.7, lengthSec: 0.5 },
    ],
  },
  { id: 'clipping', what: 'a line that is so loud that it clips', conditions: { gainDb: 20 } },
  { id: 'low-gain', what: 'a line that is 18 dB too quiet', conditions: { gainDb: -18 } },
  { id: 'hum', what: 'a line with mains hum', conditions: { humDb: -18 } },
  {
    id: 'all-at-once',
    what: 'a quiet line with hiss, hum and lost packets',
    conditions: { gainDb: -6, snrDb: 30, humDb: -26, packetLoss: 0.05 },
  },
];

/** On each line the agent must stop for an interruption, and talk through "mhm". */
export const listBadLines = (): CutInScenario[] =>
  LINES.flatMap(({ id, what, conditions, dropouts }): CutInScenario[] => {
    const line = { line: { telephone: true }, conditions: { telephone: true, ...conditions }, dropouts };
    return [
      {
        ...line,
        id: `${id}-interruption`,
        title: `The caller cuts in, on ${what}`,
        expect: 'yield',
        caller: [['wait-hold-on', 0]],
      },
      {
        ...line,
        id: `${id}-backchannel`,
        title: `The caller says "mhm", on ${what}`,
        expect: 'hold',
        caller: [['mhm', 0]],
      },
    ];
  });
