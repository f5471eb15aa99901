import { HotatoError, isRecord, TIME } from '@hotato/base';
import type { Call, Diarization, SpeakerTurn, Transcript } from '@hotato/core';
import { assignRoles, type Roles, selectRoles } from './roles.js';
import { parseRttm } from './rttm.js';
import { openSource, type PathOrData } from './source.js';

/** A diariser's turns, before anyone has said who the speakers are. */
export interface FoundTurns {
  readonly backend: Diarization['backend'];
  readonly turns: readonly SpeakerTurn[];
}

/** From a file of RTTM or JSON, or from the list itself. */
export function readTurns(source: PathOrData, recording: string): FoundTurns {
  const root = openSource(source, '"turns"');
  return typeof root.value === 'string'
    ? { backend: 'rttm', turns: parseRttm(root.value, root.place(), recording) }
    : { backend: 'turns', turns: checkTurns(root.value, root.place()) };
}

export function checkTurns(value: unknown, name: string): SpeakerTurn[] {
  const fault = (what: string): HotatoError =>
    new HotatoError('invalid_file', `${name}: ${what}. Give a list of { speaker, start, end }, in seconds.`);
  if (!Array.isArray(value)) throw fault('this is not a list of turns');
  return Array.from(value, (turn, index) => {
    const { speaker, start, end } = isRecord(turn) ? turn : ({} as Record<string, unknown>);
    if (typeof speaker !== 'string' && typeof speaker !== 'number') throw fault(`turn ${index + 1} has no speaker`);
    if (!TIME.accepts(start) || !TIME.accepts(end) || (end as number) < (start as number))
      throw fault(`turn ${index + 1} needs a start, and an end that is no earlier`);
    return { speaker: String(speaker), start: start as number, end: end as number };
  });
}

/** The mix with these turns, if there are any. `roles` may name their speakers, and those of its transcript. */
export function withSpeakers<Mix extends Call>(call: Mix, found: FoundTurns | undefined, roles: Roles = {}): Mix {
  const { transcript } = call;
  if (!found) return { ...call, transcript: rename(transcript, roles) };
  const speech = found.turns.map((turn) => ({ ...turn, text: '' }));
  const [ofTurns, ofWords] = [selectRoles(roles, speech), selectRoles(roles, transcript ?? [])];
  const isForTurns = ([name]: [string, unknown]): boolean => name in ofTurns || !(name in ofWords);
  const named = assignRoles(speech, Object.fromEntries(Object.entries(roles).filter(isForTurns)));
  const turns = found.turns.map((turn, index) => ({ ...turn, role: named[index]?.role ?? null }));
  return { ...call, transcript: rename(transcript, ofWords), diarization: { backend: found.backend, turns } };
}

function rename(transcript: Transcript | undefined, roles: Roles): Transcript | undefined {
  const speech = (transcript ?? []).map((line) => ({ ...line, role: line.role ?? undefined }));
  const named = assignRoles(speech, roles);
  return transcript?.map((line, index) => ({ ...line, role: named[index]?.role ?? null }));
}
