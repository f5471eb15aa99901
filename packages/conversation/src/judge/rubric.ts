import { HotatoError, readData, validate } from '@hotato/base';
import { validateRubrics } from '../generated/validators.js';

/** One question about a call that takes a model or a person to answer: schema/rubric.schema.json. */
export interface Rubric {
  readonly id: string;
  readonly kind: 'judge_rubric' | 'human_rubric';
  readonly description?: string;
  readonly dimension?: 'outcome' | 'policy' | 'conversation' | 'speech' | 'reliability';
  /** A statement that is true of a good call, or a question to which a good call answers yes. */
  readonly criterion: string;
  /** What the judge is shown. The call must have all of it. */
  readonly evidence: readonly ('transcript' | 'tool_trace')[];
  /** Shown to the judge as written, such as `{ pass: '…', fail: '…' }`. */
  readonly examples?: string | object;
  readonly evaluation?: {
    /** The model to ask, unless the run names one. */
    readonly model?: string;
    /** How many votes to take. They must all agree. The default is 1. */
    readonly repetitions?: number;
  };
  readonly [note: `x-${string}`]: unknown;
}

/** Reads schema/rubrics.schema.json. */
export function readRubrics(path: string): readonly Rubric[] {
  const { value, placeOf } = validate<{ rubrics: Rubric[] }>(readData(path), validateRubrics);
  const ids = new Set<string>();
  for (const [index, { id }] of value.rubrics.entries()) {
    if (ids.has(id)) {
      const place = placeOf(['rubrics', index, 'id']);
      throw new HotatoError('invalid_file', `${place}: another rubric has the id "${id}". Give each its own.`);
    }
    ids.add(id);
  }
  return value.rubrics;
}
