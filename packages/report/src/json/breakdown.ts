import type { Breakdown } from '@hotato/core';
import type { BreakdownJson } from '@hotato/schema';

export function toBreakdownJson(breakdown: Breakdown | null | undefined): BreakdownJson | undefined {
  if (!breakdown) return undefined;
  const { totalSec, stages, otherSec, cause, tools } = breakdown;
  return {
    total_sec: totalSec,
    end_of_turn_sec: stages.endOfTurn,
    recognition_sec: stages.recognition,
    model_sec: stages.model,
    tools_sec: stages.tools,
    synthesis_sec: stages.synthesis,
    other_sec: otherSec,
    cause: cause === 'endOfTurn' ? 'end_of_turn' : cause,
    tools,
  };
}
