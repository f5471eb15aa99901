import { groupBy, HotatoError, isRecord, readJson } from '@hotato/base';
import { type Finding, named } from '../finding.js';
import { readSavedRun } from './files.js';
import { readResults } from './results.js';

/** Gives the base's findings, under the names by which they pair with today's. */
export type SavedBase = (current: readonly Finding[]) => readonly Finding[];

/** A results file, or the JSON of `run` or `contract verify`. */
export function readBase(path: string): SavedBase {
  const { value } = readJson(path);
  if (!isRecord(value) || value.tool !== 'hotato' || 'checks' in value) {
    const findings = readResults([path]);
    return () => findings;
  }
  const { findings } = readSavedRun(path);
  if (findings.every(({ subject }) => subject.source === 'runner'))
    throw new HotatoError(
      'invalid_file',
      `${path} holds no verdicts to compare with. Save the base with --results FILE.`,
    );
  return (current) => adoptNames(findings, current);
}

/** A command's JSON keeps each check's id, but not its whole name. */
function adoptNames(saved: readonly Finding[], current: readonly Finding[]): Finding[] {
  const identify = ({ subject }: Finding): string => `${subject.source} ${subject.id}`;
  const byId = groupBy(current, identify);
  return saved.map((finding) => {
    const [match, another] = byId.get(identify(finding)) ?? [];
    return match && !another ? named(match.subject, finding) : finding;
  });
}
