import type { Dimension, InconclusivePolicy } from '@hotato/schema';

export const DIMENSIONS: readonly Dimension[] = ['outcome', 'policy', 'conversation', 'speech', 'reliability'];

export const INCONCLUSIVE_POLICIES: readonly InconclusivePolicy[] = ['report', 'fail', 'refuse'];
