/**
 * The frame at which each token starts, by dynamic time warping: of all the ways to share the frames among the tokens
 * in order, the one that gathers the most attention. `attention` has a row of frames for each token.
 */
export function findStartFrames(attention: readonly Float32Array[]): number[] {
  const frames = attention[0]?.length ?? 0;
  const totals: Float64Array[] = [];
  for (const row of attention) {
    const above = totals.at(-1);
    const total = new Float64Array(frames);
    for (let frame = 0; frame < frames; frame++) {
      const stayed = total[frame - 1] ?? (above ? -Infinity : 0);
      const arrived = above?.[Math.max(0, frame - 1)] ?? -Infinity;
      total[frame] = (row[frame] as number) + Math.max(stayed, arrived);
    }
    totals.push(total);
  }

  const starts = attention.map(() => 0);
  for (let token = attention.length - 1, frame = frames - 1; token > 0 && frame > 0; frame--) {
    const [own, above] = [totals[token], totals[token - 1]] as [Float64Array, Float64Array];
    if ((above[frame - 1] as number) >= (own[frame - 1] as number)) starts[token--] = frame;
  }
  return starts;
}
