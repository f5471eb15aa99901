import { countBySeverity, type Side } from '@hotato/core';
import { type Autopsy, isScored, listAudioPaths } from '@hotato/triage';
import { type CallRow, type Tables, toBit, toJson } from '../store/index.js';
import type { Examined } from './examine.js';

type FigureColumns = Omit<
  CallRow,
  | 'workspace'
  | 'id'
  | 'recordingId'
  | 'agent'
  | 'release'
  | 'origin'
  | 'happenedAt'
  | 'day'
  | 'ingestedAt'
  | 'name'
  | 'audioHash'
  | 'agentAudioHash'
>;

export function toFigureColumns({ autopsy, stack }: Examined): FigureColumns {
  const { file, incidents } = autopsy;
  const kinds = [...new Set(incidents.map(({ kind }) => kind))];
  return {
    callerChannel: file.callerChannel ?? null,
    agentChannel: file.agentChannel ?? null,
    stack,
    thresholds: toJson(file.thresholds ?? {}),
    mode: autopsy.mode,
    durationSec: autopsy.timeline.durationSec,
    isScored: toBit(isScored(autopsy)),
    unscoredReason: isScored(autopsy) ? null : explainUnscored(autopsy),
    ...countBySeverity(incidents),
    kinds: toJson(
      Object.fromEntries(kinds.map((kind) => [kind, countBySeverity(incidents.filter((each) => each.kind === kind))])),
    ),
    responseGaps: toJson(autopsy.responseGaps),
    timesToYield: toJson(autopsy.timesToYield),
  };
}

const explainUnscored = ({ mode, refusal, attribution }: Autopsy): string | null =>
  mode === 'mono'
    ? `It is a mono mix, which shows only ${attribution ? 'indicative waits' : 'silences'}.`
    : (refusal?.reason ?? null);

type Details = Omit<Tables['callDetails'], 'workspace' | 'callId' | 'transcript' | 'trace' | 'record'>;

export function toDetails({ autopsy, sketch }: Examined, call: CallRow): Details {
  const withoutFile = ({ input: _, ...side }: Side): Omit<Side, 'input'> => side;
  const { caller, agent } = autopsy.audio.sides;
  return {
    timeline: toJson(autopsy.timeline),
    sketch: sketch ? toJson(sketch) : null,
    sides: toJson({ caller: withoutFile(caller), agent: withoutFile(agent) }),
    warnings: toJson(autopsy.warnings.map((warning) => nameByCall(warning, autopsy, call))),
  };
}

/** The path that was read means nothing on another machine. */
const nameByCall = (text: string, { file }: Autopsy, { name }: CallRow): string =>
  listAudioPaths(file).reduce(
    (rest, path, index) => rest.replaceAll(path, () => name.split(' + ')[index] ?? name),
    text,
  );

export const toEvidence = ({
  autopsy,
  trace,
  record,
}: Examined): Pick<Tables['callDetails'], 'transcript' | 'trace' | 'record'> => ({
  transcript: autopsy.transcript ? toJson(autopsy.transcript) : null,
  trace: trace ? toJson(trace) : null,
  record: record ? toJson(record) : null,
});

export const toTimes = (start: Date): Pick<CallRow, 'happenedAt' | 'day'> => ({
  happenedAt: start.toISOString(),
  day: start.toISOString().slice(0, 10),
});

/** When the platform says that the call began. A time with no zone is in UTC, as every platform gives it. */
export function readStart({ record }: Examined): Date | undefined {
  const start = new Date(record?.started_at?.replace(/^(\d{4}-\d\d-\d\d)[T ]([\d:.]+)$/, '$1T$2Z') ?? Number.NaN);
  return start.getUTCFullYear() >= 1970 && start.getUTCFullYear() <= 9999 ? start : undefined;
}
