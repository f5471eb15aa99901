/** An id comes from a file, so it is no safe name for another. */
export const toFileName = (id: string): string =>
  id
    .toLowerCase()
    .replace(/[^a-z\d-]+/g, '-')
    .slice(0, 100);
