import { listSettings, OTHER_SETTINGS, type Setting, type SettingValue } from '@hotato/core';
import type { AgentNameJson, PlanStack } from '@hotato/schema';

export type HostedStack = 'vapi' | 'retell' | 'elevenlabs';
export type SourceStack = 'livekit' | 'pipecat';
export type Language = 'javascript' | 'python';

/** How source code gives a setting. In JavaScript, `kwarg` is a dotted path. */
export interface Spelling {
  readonly constructor: string;
  readonly kwarg: string;
}

/** What is known of one setting. A value is in the unit of the agent's own language. */
export type SettingReading = {
  /** As the agent spells it. */
  readonly name: string;
  readonly spelling?: Spelling;
  readonly line?: number;
} & (
  | { readonly state: 'set'; readonly value: SettingValue | readonly string[] }
  | { readonly state: 'unset' }
  // `why` completes a sentence that starts with the name.
  | { readonly state: 'unknown'; readonly why: string }
);

/** An agent's present settings. */
export interface Inspection {
  readonly stack: HostedStack | SourceStack;
  readonly target: AgentNameJson;
  readonly method: string;
  readonly language?: Language;
  /** By the setting's own path. */
  readonly readings: Readonly<Record<string, SettingReading>>;
  /** The turn strategies that a Pipecat file makes. */
  readonly strategies?: readonly string[];
  /** All of a hosted agent, with its prompt and secrets. It is never printed. */
  readonly config?: Readonly<Record<string, unknown>>;
  readonly notes: readonly string[];
}

export const listKnownSettings = (stack: PlanStack): Setting[] => [
  ...(stack === 'elevenlabs' ? [] : listSettings(stack)),
  ...(OTHER_SETTINGS[stack] ?? []),
];

/** A setting with the path, unit and default that it has in a language. */
export const inLanguage = (setting: Setting, language?: Language): Setting =>
  language === 'python' ? { ...setting, ...setting.python } : setting;

/** Undefined unless the agent sets it. */
export function findValue({ readings }: Inspection, path: string): SettingValue | readonly string[] | undefined {
  const reading = readings[path];
  return reading?.state === 'set' ? reading.value : undefined;
}

export const isHosted = (stack: string): stack is HostedStack => ['vapi', 'retell', 'elevenlabs'].includes(stack);

export const isInSource = (stack: string): stack is SourceStack => ['livekit', 'pipecat'].includes(stack);

/** The flag that names an agent of the stack. */
export const nameAgentFlag = (stack: Inspection['stack']): string =>
  isInSource(stack) ? '--config' : stack === 'vapi' ? '--assistant-id' : '--agent-id';

/** Of a setting whose path is `Class.argument`. */
export function splitSpelling(path: string): Spelling {
  const [maker = '', kwarg = ''] = path.split('.');
  return { constructor: maker, kwarg };
}

/** How a value fails to be of its setting's kind. It is not quoted, since any text may be a secret. */
export function describeMisfit({ range }: Setting, value: unknown): string | undefined {
  if (!('choices' in range)) return Number.isFinite(value) ? undefined : 'is not a number';
  return range.choices.some((choice) => choice === value) ? undefined : `is not one of ${range.choices.join(', ')}`;
}

const [MIN_MILLISECONDS, MAX_SECONDS] = [10, 30];

/** Nobody means a wait of under ten milliseconds, or of over half a minute. */
export const isInAnotherUnit = (value: number, unit: Setting['unit']): boolean =>
  unit === 'milliseconds' ? value > 0 && value < MIN_MILLISECONDS : unit === 'seconds' && value > MAX_SECONDS;
