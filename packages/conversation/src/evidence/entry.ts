import { type DataPath, type Document, HotatoError, isRecord } from '@hotato/base';
import { parseEmbedded } from './embedded.js';

const MAX_ENTRIES = 1_000_000;
/** Above any time, even in nanoseconds since 1970. A sum of much larger numbers would be infinite. */
export const MAX_NUMBER = 1e20;
const DECIMAL = /^-?\d+(\.\d+)?$/;

const camelCases = new Map<string, string>();

function camelCase(key: string): string {
  const camel = camelCases.get(key) ?? key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  camelCases.set(key, camel);
  return camel;
}

export function refuseTooMany(count: number, place: () => string): void {
  if (count <= MAX_ENTRIES) return;
  throw new HotatoError('input_too_large', `${place()} is over the limit of a million entries. Give one call a file.`);
}

/** A value in a source. It knows its place, so a reader asks for what it needs and a wrong value explains itself. */
export class Entry {
  private constructor(
    readonly value: unknown,
    private readonly document: Document,
    private readonly parent?: Entry,
    private readonly key: string | number = '',
  ) {}

  static of(document: Document): Entry {
    return new Entry(document.value, document);
  }

  get exists(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  get isList(): boolean {
    return Array.isArray(this.value);
  }

  /** The first of these fields that has a value. SDKs rename wire fields to camelCase, so that spelling counts too. */
  get(...keys: readonly [string, ...string[]]): Entry {
    const { value } = this;
    if (isRecord(value)) {
      for (const name of keys) {
        const key = value[name] === undefined ? camelCase(name) : name;
        if (value[key] !== undefined && value[key] !== null) return this.child(key, value[key]);
      }
    }
    return this.child(keys[0], undefined);
  }

  has(...keys: readonly [string, ...string[]]): boolean {
    return this.get(...keys).exists;
  }

  /** What a wrapper holds under one of these keys, or this entry if it is no wrapper. */
  unwrap(...keys: readonly [string, ...string[]]): Entry {
    const inner = this.get(...keys);
    return typeof inner.value === 'object' ? inner : this;
  }

  /** What this spells, if it is a string of JSON. */
  parsed(): Entry {
    const value = parseEmbedded(this.value);
    return Entry.of({ value, placeOf: () => this.place() });
  }

  /** A list that is absent has no items. */
  items(): Entry[] {
    if (!this.exists) return [];
    if (!Array.isArray(this.value)) throw this.fault('must be a list');
    refuseTooMany(this.value.length, () => this.place());
    return Array.from(this.value, (item, index) => this.child(index, item));
  }

  /** The items of a list, or this entry alone: a JSON Lines file of one line is not a list. */
  lines(): Entry[] {
    return this.isList ? this.items() : [this];
  }

  record(): Record<string, unknown> {
    if (!isRecord(this.value)) throw this.fault('must be an object');
    return this.value;
  }

  text(): string {
    if (typeof this.value === 'number') return String(this.value);
    if (typeof this.value !== 'string') throw this.fault(this.exists ? 'must be text' : 'is missing. Add it');
    return this.value;
  }

  optionalText(): string | undefined {
    return this.exists ? this.text().trim() || undefined : undefined;
  }

  /** `perUnit` converts: 1000 reads milliseconds as seconds. */
  optionalNumber(perUnit = 1): number | undefined {
    const { value } = this;
    if (!this.exists || value === '') return undefined;
    const number = typeof value === 'string' && DECIMAL.test(value.trim()) ? Number(value) : value;
    if (typeof number !== 'number' || !(Math.abs(number) < MAX_NUMBER))
      throw this.fault('must be a number, such as 12.5');
    return number / perUnit;
  }

  place(): string {
    // A missing field has no place of its own.
    return this.parent && !this.exists ? this.parent.place() : this.document.placeOf(this.path());
  }

  /** `cause` follows the entry's name. It must not quote a value, which may be personal data. */
  fault(cause: string): HotatoError {
    const steps = this.path().map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`));
    const name = steps.join('').replace(/^\./, '').replace(/^\[/, 'entry [') || 'this';
    return new HotatoError('invalid_file', `${this.place()}: ${name} ${cause}.`);
  }

  private path(): DataPath {
    return this.parent ? [...this.parent.path(), this.key] : [];
  }

  private child(key: string | number, value: unknown): Entry {
    return new Entry(value, this.document, this, key);
  }
}
