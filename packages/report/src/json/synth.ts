import type { Score } from '@hotato/core';
import { describeVerdict } from '@hotato/findings';
import type { Synthesis } from '@hotato/live';
import type { SynthJson } from '@hotato/schema';
import { SYNTHETIC_NOTICE } from '../text/synth.js';
import { HEADER } from './document.js';

const toVerdictJson = (score: Score): SynthJson['original'] =>
  score.status === 'not-scorable'
    ? { status: 'not_scorable', reason: score.reason }
    : { status: score.status, reason: describeVerdict(score) };

/** `paths` has the file of each variant. */
export const toSynthJson = (
  { source, seed, original, isSweep, variants }: Synthesis,
  paths: readonly string[],
): SynthJson => ({
  ...HEADER,
  kind: 'synth',
  synthetic: true,
  notice: SYNTHETIC_NOTICE,
  source,
  seed,
  expect: original.label.expect,
  sweep: isSweep,
  original: toVerdictJson(original),
  variants: variants.map(({ levels, score, isFlipped, heldAt }, index) => ({
    file: paths[index] as string,
    levels: { snr_db: levels.snrDb, echo_db: levels.echoDb, gain_db: levels.gainDb, packet_loss: levels.packetLoss },
    flipped: isFlipped,
    held_at: heldAt,
    ...toVerdictJson(score),
  })),
  exit_code: 0,
});
