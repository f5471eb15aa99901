import { HotatoError, sum } from '@hotato/base';

export const MANIFEST = 'MANIFEST.sha256.json';

export interface ArchiveMember {
  readonly name: string;
  readonly size: number;
  /** False for a link, a folder or a device. */
  readonly isFile: boolean;
}

export const MAX_MEMBERS = 1000;
const MAX_MB = 512;

/** What would leave the folder, be run by git, or name another file or a device on Windows. */
const UNSAFE_PART = /^$|^\.git$|^git~\d|[. ]$|[\p{Cc}\\:*?"<>|]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu;

export function badPack(path: string, problem: string): HotatoError {
  return new HotatoError('invalid_file', `${path} is refused: ${problem}. Get it again, or pack the contract again.`);
}

/** One rule for both directions, so that whatever is packed can be unpacked. */
export function checkMembers(
  path: string,
  members: readonly ArchiveMember[],
  refuse: (problem: string) => Error,
): void {
  const bytes = sum(members.map(({ size }) => size));
  if (members.length > MAX_MEMBERS || bytes > MAX_MB * 2 ** 20) {
    throw new HotatoError(
      'input_too_large',
      `${path} holds more than a pack may: ${MAX_MEMBERS} files and ${MAX_MB} MB. Pin a shorter clip, or take out the other files.`,
    );
  }
  // macOS and Windows take names that differ only in case or accents' encoding for one file.
  const folded = members.map(({ name }) => name.normalize('NFC').toLowerCase());
  for (const [at, { name, isFile }] of members.entries()) {
    const [shown, own] = [JSON.stringify(name), folded[at] as string];
    if (!isFile) throw refuse(`${shown} is a link or a folder, not a file`);
    if (name.split('/').some((part) => UNSAFE_PART.test(part))) throw refuse(`${shown} is not a safe path`);
    if (folded.indexOf(own) < at || folded.some((other) => other.startsWith(`${own}/`)))
      throw refuse(`the name ${shown} is used twice`);
  }
}
