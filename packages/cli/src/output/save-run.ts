import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { withFile } from '@hotato/base';
import {
  maskTranscript,
  refuseReplacing,
  toTraceJsonl,
  toTranscriptJson,
  writeConversation,
} from '@hotato/conversation';
import { type AudioInput, type Call, pathOf, type Transcript } from '@hotato/core';
import { MOCK_NOTICE } from '@hotato/report';
import type { Origin } from '@hotato/schema';
import type { Command } from 'commander';

export interface SaveRunFlags {
  readonly out?: string;
  readonly force?: boolean;
}

type SavedFile = readonly [path: string, content: string | Buffer];

export function addSaveRunFlags(command: Command): Command {
  return command
    .option('--out <dir>', 'save the evidence and the results in this folder, with their hashes')
    .option('--force', 'replace an earlier run in that folder');
}

/** Call it before the work, so that a judge's time is not spent on a run that cannot be saved. */
export function checkOut({ out, force }: SaveRunFlags): void {
  if (out !== undefined) refuseReplacing(out, force);
}

export const jsonFile = (path: string, value: unknown): SavedFile => [path, `${JSON.stringify(value, null, 2)}\n`];

/** Several calls get a numbered folder each. */
export function evidenceFiles(calls: readonly Call[], prefix = ''): SavedFile[] {
  const width = String(calls.length).length;
  return calls.flatMap((call, index) =>
    listEvidenceFiles(call).map(([name, content]): SavedFile => {
      const run = calls.length > 1 ? `run-${String(index + 1).padStart(width, '0')}/` : '';
      return [`${prefix}${run}${name}`, content];
    }),
  );
}

function listEvidenceFiles({ transcript, trace, state, recording, live }: Call): SavedFile[] {
  const files: (SavedFile | undefined)[] = [
    transcript && toTranscriptFile(transcript, live !== undefined),
    trace && ['trace.jsonl', toTraceJsonl(trace, { includeText: true })],
    typeof state === 'object' ? jsonFile('state.json', state) : undefined,
    recording && toAudioFile(recording.sides.caller.input),
  ];
  return files.filter((file) => file !== undefined);
}

/** Words that hotato took from a customer's call are masked. The name says so, since a check would miss what is hidden. */
function toTranscriptFile(transcript: Transcript, isLive: boolean): SavedFile {
  return !isLive && transcript.some(({ isRecognised }) => isRecognised)
    ? jsonFile('transcript.masked.json', toTranscriptJson(maskTranscript(transcript)))
    : jsonFile('transcript.json', toTranscriptJson(transcript));
}

function toAudioFile(input: AudioInput): SavedFile {
  const path = pathOf(input);
  if (path === undefined) return ['audio.wav', input as Buffer];
  return [`audio${extname(path)}`, withFile('read', path, () => readFileSync(path))];
}

export function saveRun(
  folder: string,
  about: { id: string; agent?: string; origin: Origin },
  files: readonly SavedFile[],
): void {
  const origin = { kind: about.origin, ...(about.origin === 'simulated' && { note: MOCK_NOTICE }) };
  writeConversation(folder, { conversation_id: about.id, agent_id: about.agent ?? null, origin }, new Map(files));
}
