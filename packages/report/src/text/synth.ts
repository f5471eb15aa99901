import { indent, oneLine, paragraphs, percent, section, table } from '@hotato/base';
import { describeVerdict } from '@hotato/findings';
import type { Condition, Synthesis, Variant } from '@hotato/live';
import { WORDS } from './run.js';

export const SYNTHETIC_NOTICE =
  "These calls are synthetic. The agent's side is as it was recorded, so they show what this verdict can stand, and not what your agent would do on such a line.";

const TERMS: Readonly<Record<Condition, readonly [name: string, level: (value: number) => string]>> = {
  snrDb: ['hiss', (db) => `${db} dB SNR`],
  echoDb: ['echo', (db) => `${db} dB`],
  gainDb: ['gain', (db) => `${db} dB`],
  packetLoss: ['packet loss', percent],
};

const levelsOf = ({ levels }: Variant): [Condition, number][] => Object.entries(levels) as [Condition, number][];

function rowOf(variant: Variant): string[] {
  const { heldAt, isFlipped, score } = variant;
  const [[condition, level]] = levelsOf(variant) as [[Condition, number]];
  const [name, show] = TERMS[condition];
  return [
    name,
    typeof heldAt === 'number' ? show(heldAt) : '-',
    ...(isFlipped ? [show(level), WORDS[score.status]] : ['never']),
  ];
}

function explainVariant(variant: Variant): string {
  const { score } = variant;
  const how = levelsOf(variant).map(([condition, level]) => `${TERMS[condition][0]} at ${TERMS[condition][1](level)}`);
  return `${WORDS[score.status]} with ${how.join(', ')}\n${indent(score.status === 'not-scorable' ? score.reason : describeVerdict(score))}`;
}

export function renderSynth({ source, original, isSweep, variants }: Synthesis, paths: readonly string[]): string {
  return paragraphs(
    `${WORDS[original.status]} ${oneLine(source)}, as recorded\n${indent(describeVerdict(original))}`,
    isSweep && table([['Condition', 'Holds to', 'Flips at', 'To'], ...variants.map(rowOf)]).join('\n'),
    ...variants.filter(({ isFlipped }) => isFlipped || !isSweep).map(explainVariant),
    section('Wrote', paths.map(oneLine)),
    SYNTHETIC_NOTICE,
  );
}
