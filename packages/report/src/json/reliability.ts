import { type Reliability, rounded } from '@hotato/base';
import type { ReliabilityJson } from '@hotato/schema';

export function toReliabilityJson({
  runs,
  passes,
  passAt1,
  passAtK,
  passCaretK,
  interval,
}: Reliability): ReliabilityJson {
  return {
    n: runs,
    k: runs,
    passes,
    pass_at_1: rounded(passAt1),
    pass_at_k: Number(passAtK),
    pass_caret_k: Number(passCaretK),
    ci: { ...interval, method: 'wilson', level: 0.95 },
  };
}
