import fc, { type Arbitrary } from 'fast-check';

const MAX_EDITS = 4;
/** How much one edit may add. */
const MAX_GROWTH = 2 ** 16;

/** Marks that mean something in most text formats. */
const ODD_TEXT = [
  ...'"\'`\\/[]{}()<>,:;=#*&!|%$@-. \t\r\n\0\ufeff\u00a0\u2028\ud800“é😀',
  ...['\r\n', '-1', '0', '1e999', '9'.repeat(20), 'null', '__proto__', 'constructor', '../'],
];
/** The ends of the ranges of lengths and offsets. */
const ODD_BYTES = ['\0', '\x01', '\x7f', '\x80', '\xff', '\0\0\0\0', '\xff\xff\xff\xff', '\xff\xff\xff\x7f'];
const ODD_VALUES: readonly unknown[] = [
  ...[null, true, false, 0, -1, 0.5, 1e-9, 2 ** 31, 2 ** 53, 1e308, -1e308, [], {}, [null], [[]], [{}]],
  ...['', ' ', '0', 'x'.repeat(5000), '__proto__', 'constructor', '../x', '\0', '\n', '\ud800', '😀'],
];

/** A place, as a share of the length. fast-check would otherwise favour the two ends. */
const place = fc.noBias(fc.nat(2 ** 20 - 1)).map((step) => step / 2 ** 20);
const pick = <Item>(items: readonly Item[], share: number): Item => items[Math.floor(share * items.length)] as Item;

function mutateString(samples: readonly string[], odd: readonly string[]): Arbitrary<string> {
  const edit = fc.record({
    kind: fc.constantFrom('flip', 'overwrite', 'insert', 'cut', 'truncate', 'repeat', 'splice', 'nest'),
    at: place,
    other: place,
    length: fc.integer({ min: 1, max: 64 }),
    times: fc.constantFrom(2, 3, 5, 150, 5000),
    mark: fc.constantFrom(...odd),
  });
  return fc
    .tuple(fc.constantFrom(...samples), fc.array(edit, { minLength: 1, maxLength: MAX_EDITS }))
    .map(([sample, edits]) =>
      edits.reduce((text, { kind, at, other, length, times, mark }) => {
        const start = Math.floor(at * text.length);
        const replace = (count: number, put: string): string =>
          text.slice(0, start) + put.slice(0, MAX_GROWTH) + text.slice(start + count);
        const piece = text.slice(start, start + length);
        const donor = pick(samples, length / 65);
        return {
          flip: () => replace(1, String.fromCharCode(text.charCodeAt(start) ^ (1 << (length % 8)))),
          overwrite: () => replace(mark.length, mark),
          insert: () => replace(0, mark),
          cut: () => replace(length, ''),
          truncate: () => replace(text.length, ''),
          repeat: () => replace(0, piece.repeat(times)),
          splice: () => replace(0, donor.slice(other * donor.length).slice(0, length * 4)),
          nest: () => {
            const [open, close] = pick(['[]', '{}', '()', '<>'], other);
            return replace(length, `${open?.repeat(times)}${piece}${close?.repeat(times)}`);
          },
        }[kind]();
      }, sample),
    );
}

/** One of the valid samples, with a few characters flipped, cut, repeated, spliced in from another, or nested. */
export const mutateText = (...samples: string[]): Arbitrary<string> => mutateString(samples, ODD_TEXT);

/** As `mutateText`, for a binary format. */
export const mutateBytes = (...samples: Uint8Array[]): Arbitrary<Buffer> =>
  mutateString(
    samples.map((bytes) => Buffer.from(bytes).toString('latin1')),
    ODD_BYTES,
  ).map((text) => Buffer.from(text, 'latin1'));

type Holder = Record<string, unknown>;

/** Every value under `holder`, as the object that holds it and its key there. */
const listSlots = (holder: object): [Holder, string][] =>
  Object.entries(holder).flatMap(([key, value]) => [
    [holder as Holder, key],
    ...(typeof value === 'object' && value !== null ? listSlots(value) : []),
  ]);

const copy = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));

/** One of the valid samples, with a few values replaced, removed, repeated, moved or nested. It stays valid JSON. */
export function mutateJson(...samples: unknown[]): Arbitrary<unknown> {
  const edit = fc.record({
    kind: fc.constantFrom('replace', 'remove', 'repeat', 'splice', 'nest'),
    at: place,
    other: place,
  });
  return fc
    .tuple(fc.constantFrom(...samples), fc.array(edit, { minLength: 1, maxLength: MAX_EDITS }))
    .map(([sample, edits]) => {
      const root: Holder = { value: copy(sample) };
      for (const { kind, at, other } of edits) {
        const slots = listSlots(root);
        const [holder, key] = pick(slots, at);
        const [donor, donorKey] = pick(slots, other);
        if (kind === 'replace') holder[key] = copy(pick(ODD_VALUES, other));
        else if (kind === 'splice') holder[key] = copy(donor[donorKey]);
        else if (kind === 'nest') holder[key] = other < 0.5 ? [holder[key]] : { [key]: holder[key] };
        else if (Array.isArray(holder))
          holder.splice(+key, 1, ...(kind === 'repeat' ? [holder[+key], copy(holder[+key])] : []));
        else if (kind === 'repeat') donor[key] = copy(holder[key]);
        else if (holder !== root) delete holder[key];
      }
      return copy(root.value);
    });
}
