import { type Reliability, rounded } from '@hotato/base';

export function toReliabilityJson({ runs, passes, passAt1, passAtK, passCaretK, interval }: Reliability): object {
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
