import { HotatoError, readData, validate } from '@hotato/base';
import type { Rubric } from '@hotato/schema';
import { validateRubrics } from '../generated/validators.js';

/** Reads schema/rubrics.schema.json. */
export function readRubrics(path: string): readonly Rubric[] {
  const { value, placeOf } = validate(readData(path), validateRubrics);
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
