import { seconds } from '@hotato/base';
import type { Slowdown } from '@hotato/core';

/** Whether answers get slower as a call goes on. */
export function describeSlowdown({ earlySec, lateSec, isSlower }: Slowdown): string {
  const times = `the first third took ${seconds(earlySec)} and the last third ${seconds(lateSec)}, as medians`;
  return isSlower
    ? `Answers get slower as the call goes on: ${times}. A history that grows with each turn is the usual cause.`
    : `Answers do not get clearly slower as the call goes on: ${times}.`;
}
