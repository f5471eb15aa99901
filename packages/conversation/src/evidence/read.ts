import { type Call, pathOf, type Role, readData, readJson, readText, type State } from '@hotato/core';

/** Who each anonymous speaker is. */
export type Roles = Readonly<Record<string, Role | 'other'>>;

/** Each is the path of a file, or the data itself. */
export interface EvidenceSources {
  readonly transcript?: string | URL | object;
  readonly trace?: string | URL | object;
  readonly state?: string | URL | State;
  readonly roles?: Roles;
}

export type Evidence = Pick<Call, 'transcript' | 'trace' | 'state'>;

/** The role that a usual name stands for. */
export function roleOf(name: string): Role | undefined {
  if (/^(agent|assistant|bot)$/i.test(name)) return 'agent';
  return /^(caller|user|customer)$/i.test(name) ? 'caller' : undefined;
}

export function readEvidence({ transcript, trace, state }: EvidenceSources): Evidence {
  const segments = (typeof transcript === 'string' ? readJson(transcript).value : transcript) as any[] | undefined;
  const lines = (
    typeof trace === 'string'
      ? readText(trace)
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line))
      : trace
  ) as any[] | undefined;
  return {
    transcript: segments?.map((each) => ({ ...each, speaker: each.role, role: roleOf(each.role) ?? null })),
    trace: lines && {
      metadata: {},
      spans: lines
        .filter(({ type }) => type)
        .map(({ type, name, start_sec, time_sec, end_sec, latency_ms, attributes, ...rest }, at) => ({
          id: `s_${at}`,
          type,
          name,
          start: start_sec ?? time_sec,
          end: end_sec,
          latencyMs: latency_ms,
          payload: { ...attributes, ...rest },
        })),
    },
    state: (typeof state === 'string' ? readData(pathOf(state) as string).value : state) as State | undefined,
  };
}
