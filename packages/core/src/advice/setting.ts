/** What a setting can be set to. */
export type SettingValue = number | string | boolean;

/** What a setting's number counts. */
export type SettingUnit = 'seconds' | 'milliseconds' | 'words';

/** A setting that decides when an agent stops or starts, as its vendor spells it. */
export interface Setting {
  /** From Vapi's assistant, Retell's agent or LiveKit's session options, and otherwise from its class or TwiML noun. */
  readonly path: string;
  /** Null for a plain scale, a switch or a choice. */
  readonly unit: SettingUnit | null;
  /** `max` is null where the vendor gives none. `choices` run from the lowest to the highest. */
  readonly range: { readonly min: number; readonly max: number | null } | { readonly choices: readonly SettingValue[] };
  /** Null where it is not in use, or the platform picks the value, until it is set. */
  readonly default: SettingValue | null;
  /** What to know before changing it. */
  readonly note?: string;
  /** The same setting in the vendor's Python SDK, where that differs. */
  readonly python?: Pick<Setting, 'path' | 'unit' | 'default'>;
}

/** A setting, and which way to move it. Raising a switch turns it on. */
export interface Adjustment extends Setting {
  readonly direction: 'raise' | 'lower';
  /** Whether its default is already as far as it goes that way, so that it helps only where it was changed. */
  readonly isDefaultAtLimit: boolean;
}

export const SWITCH: Setting['range'] = { choices: [false, true] };
export const NO_MAXIMUM: Setting['range'] = { min: 0, max: null };

/** The last value that a setting takes in a direction, or null if it has none. */
export function findLimit({ range }: Setting, direction: Adjustment['direction']): SettingValue | null {
  if ('choices' in range) return range.choices.at(direction === 'raise' ? -1 : 0) ?? null;
  return direction === 'raise' ? range.max : range.min;
}

function adjust(setting: Setting, direction: Adjustment['direction']): Adjustment {
  const isDefaultAtLimit = setting.default !== null && setting.default === findLimit(setting, direction);
  return { ...setting, direction, isDefaultAtLimit };
}

export const raise = (setting: Setting): Adjustment => adjust(setting, 'raise');
export const lower = (setting: Setting): Adjustment => adjust(setting, 'lower');

/** What a change of settings should make the agent do. */
export type Goal = 'stop-sooner' | 'hold-longer' | 'ignore-echo' | 'answer-sooner' | 'wait-longer';

/** How one stack reaches a goal. */
export interface Remedy {
  /** Any one may be enough. The likeliest is first. */
  readonly settings: readonly [Adjustment, ...Adjustment[]];
  /** What no setting covers, as a clause that follows them. */
  readonly besides?: string;
}

export type Remedies = Readonly<Record<Goal, Remedy>>;
