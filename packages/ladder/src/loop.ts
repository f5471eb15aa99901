import { dirname, relative, resolve } from 'node:path';
import { exists, HotatoError, isRecord, portablePath, readJson, validate, writeJson } from '@hotato/base';
import { labelIn } from '@hotato/core';
import type { LoopMomentJson, LoopStateFile, ScanJson } from '@hotato/schema';
import { validateLoopState } from './generated/validators.js';

/** Where a user is on the ladder. Its paths are from the working directory. */
export type LoopState = Omit<LoopStateFile, 'kind' | 'version'>;

const KIND = 'hotato.loop-state';

function movePaths(state: LoopState, move: (path: string) => string): LoopState {
  const moved = (path: string | null): string | null => (path === null ? null : move(path) || '.');
  const { folder, fixtures, plan, scan } = state;
  return { ...state, folder: moved(folder), fixtures: moved(fixtures), plan: moved(plan), scan: moved(scan) };
}

/** Undefined if there is none yet. A file that cannot be read is refused, so that it is never written over. */
export function readLoopState(path: string): LoopState | undefined {
  if (!exists(path)) return undefined;
  try {
    const document = readJson(path);
    if (!isRecord(document.value) || document.value.kind !== KIND)
      throw new HotatoError('invalid_file', `${path} was not written by this command.`);
    const { kind: _kind, version: _version, ...state } = validate(document, validateLoopState).value;
    return movePaths(state, (stored) => relative('.', resolve(dirname(path), stored)));
  } catch (error) {
    if (!(error instanceof HotatoError)) throw error;
    throw new HotatoError(
      error.code,
      `${error.message} The file was left as it is. To start again, delete it or name another with --state. No label is lost with it.`,
    );
  }
}

/** Its paths start from its own folder, so that it can be used from any other. */
export function writeLoopState(path: string, state: LoopState): void {
  const file: LoopStateFile = {
    kind: KIND,
    version: 1,
    ...movePaths(state, (own) => portablePath(own, dirname(path))),
  };
  writeJson(path, file);
}

/** The worst moment of each of a scan's worst calls, if a label fits it. */
export function listLoopMoments({ worst, calls }: ScanJson): LoopMomentJson[] {
  return worst.flatMap(({ id, t_sec, kind_key: kind, label, other_label: other }) => {
    const call = calls.find((each) => id.startsWith(`${each.id}#`));
    if (!label || !call) return [];
    const { expect } = labelIn(label.expected);
    return { id, source: call.source, t_sec, kind, labels: other ? [expect, other] : [expect] };
  });
}
