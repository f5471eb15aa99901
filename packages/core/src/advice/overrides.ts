import { asRecord } from '@hotato/base';
import type { SettingValue } from './setting.js';

type Config = Readonly<Record<string, unknown>>;

/**
 * The top-level keys of `config` that change when each dotted path is given its value. Each is whole, since a vendor may
 * replace a nested object and not merge it.
 */
export function overrideSettings(config: Config, values: Readonly<Record<string, SettingValue>>): Config {
  const changed: Record<string, unknown> = {};
  for (const [path, value] of Object.entries(values)) {
    const [top = '', ...rest] = path.split('.');
    changed[top] = copyWith(changed[top] ?? config[top], rest, value);
  }
  return changed;
}

function copyWith(node: unknown, [key, ...rest]: readonly string[], value: SettingValue): unknown {
  if (key === undefined) return value;
  const siblings = asRecord(node);
  return { ...siblings, [key]: copyWith(siblings[key], rest, value) };
}
