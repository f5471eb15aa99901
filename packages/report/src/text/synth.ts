import { indent, oneLine, paragraphs, percent, section, table } from '@hotato/base';
import { describeVerdict } from '@hotato/findings';
import type { Condition, Synthesis, Variant } from '@hotato/live';
import { SCORE_WORDS } from './run.js';

export const SYNTHETIC_NOTICE =
  "These calls are synthetic. The agent's side is as it was recorded, so they show what this verdict can stand, and not what your agent would do on such a line.";

const TERMS: Readonly<Record<Condition, readonly [name: string, level: (value: number) => string]>> = {
  snrDb: ['hiss', (db) => `${db} dB SNR`],
  echoDb: ['echo', (db) => `${db} dB`],
  gainDb: ['gain', (db) => `${db} dB`],
  packetLoss: ['packet loss', percent],
};

const listLevels = ({ levels }: Variant): [Condition, number][] => Object.entries(levels) as [Condition, number][];

function toRow(variant: Variant): string[] {
  const { heldAt, isFlipped, score } = variant;
  const [[condition, level]] = listLevels(variant) as [[Condition, number]];
  const [name, show] = TERMS[condition];
  return [
    name,
    typeof heldAt === 'number' ? show(heldAt) : '-',
    ...(isFlipped ? [show(level), SCORE_WORDS[score.status]] : ['never']),
  ];
}

function explainVariant(variant: Variant): string {
  const { score } = variant;
  const how = listLevels(variant).map(
    ([condition, level]) => `${TERMS[condition][0]} at ${TERMS[condition][1](level)}`,
  );
  return `${SCORE_WORDS[score.status]} with ${how.join(', ')}\n${indent(score.status === 'not-scorable' ? score.reason : describeVerdict(score))}`;
}

export function renderSynth({ source, original, isSweep, variants }: Synthesis, paths: readonly string[]): string {
  return paragraphs(
    `${SCORE_WORDS[original.status]} ${oneLine(source)}, as recorded\n${indent(describeVerdict(original))}`,
    isSweep && table([['Condition', 'Holds to', 'Flips at', 'To'], ...variants.map(toRow)]).join('\n'),
    ...variants.filter(({ isFlipped }) => isFlipped || !isSweep).map(explainVariant),
    section('Wrote', paths.map(oneLine)),
    SYNTHETIC_NOTICE,
  );
}
