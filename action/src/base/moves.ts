import { posix } from 'node:path';

/** A file in a commit. */
export interface TreeEntry {
  readonly file: string;
  readonly blob: string;
  readonly isLink: boolean;
}

export const holds = (folder: string, file: string): boolean => folder === '' || `${file}/`.startsWith(`${folder}/`);

/** What stays the same when a file moves: its content or, for a label or a contract that is edited too, its name. */
function listMarks({ file, blob }: TreeEntry): string[] {
  const name = /[^/]+\.hotato\/contract\.json$|(?<!\.hotato\/)(?<=^|\/)[^/]+\.json$/.exec(file)?.[0];
  return posix.basename(file).startsWith('.') ? [] : [blob, ...(name ? [name] : [])];
}

/**
 * Where the base's files from outside `wanted` would be, had they moved into it with their neighbours. Without them, a
 * check that is loosened as its folder moves would look like a new one.
 */
export function findMoves(
  base: readonly TreeEntry[],
  head: readonly TreeEntry[],
  wanted: readonly string[],
): Map<string, string> {
  const isWanted = (file: string): boolean => wanted.some((folder) => holds(folder, file));
  const [before, now] = [new Set(base.map(({ file }) => file)), new Set(head.map(({ file }) => file))];
  const gone = base.filter(({ file, isLink }) => !isLink && !now.has(file) && !isWanted(file));
  const arrived = head.filter(({ file }) => !before.has(file) && isWanted(file));
  const arrivals = new Map(arrived.flatMap((entry) => listMarks(entry).map((mark) => [mark, entry.file])));

  const folders = new Map<string, string>();
  for (const entry of gone) {
    const twin = listMarks(entry)
      .map((mark) => arrivals.get(mark))
      .findLast(Boolean);
    if (!twin) continue;
    const [from, to] = [entry.file.split('/'), twin.split('/')];
    while (from.length > 0 && from.at(-1) === to.at(-1)) for (const parts of [from, to]) parts.pop();
    folders.set(from.join('/'), to.join('/'));
  }
  const deepestFirst = [...folders].sort(([a], [b]) => b.length - a.length);
  return new Map(
    gone.flatMap(({ file }) => {
      const moved = deepestFirst
        .filter(([from]) => holds(from, file))
        .map(([from, to]) => posix.join(to, posix.relative(from, file)));
      const place = moved.find((each) => isWanted(each) && !before.has(each));
      return place ? [[file, place]] : [];
    }),
  );
}
