import { isRecord } from '@hotato/base';

const BOUND_KEY = /^max_.*_sec$/;
const NEEDS_NO_ESCAPE = /^[\w .:-]*$/;

/** JSON as Python's `json.dumps(sort_keys=True)` spells it, since the seal is a hash of that spelling. */
export function toPythonJson(value: unknown, indent = ''): string {
  const spell = (item: unknown, key: string, margin: string): string => {
    if (typeof item === 'number') return spellNumber(item, BOUND_KEY.test(key));
    if (typeof item === 'string') return spellString(item);
    const inner = margin + indent;
    const list = (open: string, parts: string[], close: string): string =>
      parts.length === 0 ? open + close : `${open}${inner}${parts.join(`,${inner}`)}${margin}${close}`;
    if (Array.isArray(item)) {
      const items = item.map((each) => spell(each, '', inner));
      return list('[', items, ']');
    }
    if (!isRecord(item)) return String(item);
    const members = Object.keys(item)
      .filter((name) => item[name] !== undefined)
      .sort()
      .map((name) => `${spellString(name)}:${indent && ' '}${spell(item[name], name, inner)}`);
    return list('{', members, '}');
  };
  return spell(value, '', indent && '\n');
}

function spellString(text: string): string {
  if (NEEDS_NO_ESCAPE.test(text)) return `"${text}"`;
  return JSON.stringify(text).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function spellNumber(value: number, isFloat: boolean): string {
  if (Number.isInteger(value)) return isFloat ? value.toFixed(1) : String(value);
  return Math.abs(value) < 1e-4 ? value.toExponential().replace(/e-(\d)$/, 'e-0$1') : String(value);
}
