import { basename, dirname } from 'node:path';
import { exists, groupBy, isFolder } from '@hotato/base';
import { hashFile, type RecordingInput } from '@hotato/core';
import { type AudioFile, type Finding, gatherClues } from '@hotato/findings';
import { callsUnder } from '@hotato/triage';
import type { TrialRefusal } from './refusals.js';

export type FindAudio = (finding: Finding) => { readonly input: RecordingInput } | TrialRefusal;

/** Looks for the audio of the checks that are saved at `run`: where the run says that it was, and under the run's folder. */
export function searchBeside(run: string): FindAudio {
  const folder = isFolder(run) ? run : dirname(run);
  let byName: Map<string, string[]> | undefined;
  const findNamed = (name: string): string[] => {
    byName ??= listByName(folder);
    return byName.get(basename(name.replaceAll('\\', '/'))) ?? [];
  };

  return (finding) => {
    const { id } = finding.subject;
    const { audio, recordings = [] } = gatherClues(finding);
    const missing: TrialRefusal = {
      kind: 'missing_audio',
      reason: `The audio of ${id}, in ${run}, was not found, so it cannot be scored again.`,
      nextStep: `Put it under ${folder}, or name a folder of fixtures or contracts.`,
    };
    const locate = ({ name, sha256 }: AudioFile): string | TrialRefusal => {
      const names = name === null ? recordings : [name];
      const paths = [...recordings.filter((path) => exists(path)), ...names.flatMap(findNamed)];
      if (paths.length === 0) return missing;
      return (
        paths.find((path) => hashFile(path) === sha256) ?? {
          kind: 'hash_mismatch',
          reason: `${paths[0]} is not the audio that ${run} scored for ${id}: its hash differs.`,
          nextStep: 'Score that side again. For live calls, give each side its own folder with --recordings.',
        }
      );
    };
    const paths: Partial<Record<AudioFile['role'], string>> = {};
    for (const file of audio?.files ?? []) {
      const found = locate(file);
      if (typeof found !== 'string') return found;
      paths[file.role] = found;
    }
    const { stereo, caller, agent } = paths;
    if (stereo) return { input: stereo };
    if (caller && agent) return { input: { caller, agent } };
    return {
      kind: 'missing_audio',
      reason: `${run} does not say which audio ${id} rests on, so it cannot be scored again.`,
      nextStep: 'Save each side with "run" or "contract verify", or name a folder of fixtures or contracts.',
    };
  };
}

function listByName(folder: string): Map<string, string[]> {
  const paths = callsUnder(folder).flatMap((input) => (typeof input === 'string' ? input : Object.values(input)));
  return groupBy(paths, (path) => basename(path));
}
