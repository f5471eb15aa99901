import type { InspectJson } from '@hotato/schema';
import { PROFILES } from '../stacks/index.js';
import type { Measure } from '../stacks/profile.js';
import { type Inspection, inLanguage, listKnownSettings, type SettingReading } from './inspection.js';

export type Summary = Omit<InspectJson, 'tool' | 'schema_version' | 'exit_code'>;

/** The value from which each measure often causes trouble. */
const REMARKS: Readonly<Record<Measure, readonly [from: number, remark: string]>> = {
  interrupt_min_words: [3, 'A caller who says only "no, sorry" is too brief to interrupt'],
  interrupt_voice_seconds: [1, 'The agent talks over every interruption for at least that long'],
  resume_backoff_seconds: [5, 'After a cough, the caller may hear silence for that long'],
  endpointing_wait_seconds: [2, 'Every answer is at least that late'],
};

interface Measured {
  readonly value: number | null;
  readonly notes: readonly string[];
}

/** Holds only settings of known names and kinds, and so nothing of a prompt or a secret. */
export function summariseInspection(agent: Inspection): Summary {
  const profile = PROFILES[agent.stack];
  const measured = (Object.keys(REMARKS) as Measure[]).map((name) => ({ name, ...measure(agent, name) }));
  const awareness = profile.isBackchannelAware(agent);
  const readings = Object.values(agent.readings);
  const measuredPaths = Object.values(profile.measures).flat();
  // Where no call was found, the notes of the measures say so already.
  const doubts = Object.entries(agent.readings).filter(
    ([path, { state, line }]) => state === 'unknown' && !measuredPaths.includes(path) && (line || !agent.language),
  );
  return {
    kind: 'inspect',
    stack: agent.stack,
    target: agent.target,
    fetched_at_provenance: {
      fetched_at: new Date().toISOString(),
      method: agent.method,
      read_only: true,
      field_basis: profile.basis,
    },
    turn_taking: {
      ...(Object.fromEntries(measured.map(({ name, value }) => [name, value])) as Record<Measure, number | null>),
      backchannel_aware: typeof awareness === 'boolean' ? awareness : null,
      raw: {
        ...Object.fromEntries(readings.flatMap((each) => (each.state === 'set' ? [[each.name, each.value]] : []))),
        ...(agent.strategies && { turn_strategy_classes: agent.strategies }),
      },
    },
    observations: [
      profile.explainDeafness?.(agent),
      ...measured.map(({ name, value }) => {
        const [from, remark] = REMARKS[name];
        return value !== null && value >= from && `${name} is ${value}. ${remark}.`;
      }),
      ...(profile.observe?.(agent) ?? []),
    ].filter((each) => typeof each === 'string'),
    notes: [
      ...measured.flatMap(({ name, notes }) => notes.map((note) => `${name}: ${note}`)),
      ...(typeof awareness === 'string' ? [`backchannel_aware: ${awareness}`] : []),
      ...doubts.map(([, reading]) => explainAbsence(reading)),
      ...agent.notes,
    ],
  };
}

function measure(agent: Inspection, name: Measure): Measured {
  const { title, measures, isIdle } = PROFILES[agent.stack];
  const paths = measures[name] ?? [];
  const path = paths.find((each) => paths.length === 1 || !isIdle?.(agent, each));
  const reading = path === undefined ? undefined : agent.readings[path];
  const setting = listKnownSettings(agent.stack).find((each) => each.path === path);
  if (!reading || !setting) return { value: null, notes: [`${title} has no such setting in words or seconds.`] };
  if (reading.state !== 'set') return { value: null, notes: [explainAbsence(reading)] };
  const isInMilliseconds = inLanguage(setting, agent.language).unit === 'milliseconds';
  return { value: Number(reading.value) / (isInMilliseconds ? 1000 : 1), notes: [] };
}

const explainAbsence = (reading: SettingReading): string =>
  `${reading.name} ${reading.state === 'unknown' ? reading.why : 'is not set'}.`;
