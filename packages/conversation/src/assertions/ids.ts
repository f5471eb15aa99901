import { type DataPath, type Document, HotatoError } from '@hotato/base';

/** `taken` holds the ids of another list in the same file. */
export function refuseRepeatedIds(
  document: Document,
  at: DataPath,
  items: readonly { readonly id: string }[],
  taken: readonly string[] = [],
): void {
  const seen = new Set(taken);
  items.forEach(({ id }, index) => {
    if (seen.has(id))
      throw new HotatoError(
        'invalid_file',
        `${document.placeOf([...at, index, 'id'])}: the id "${id}" is used twice. Rename one.`,
      );
    seen.add(id);
  });
}
