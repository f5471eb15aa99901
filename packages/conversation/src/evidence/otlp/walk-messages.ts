import type { Reader, Type } from 'protobufjs';

const WIRE_TYPES: Readonly<Record<string, number>> = { bool: 0, int32: 0, int64: 0, double: 1, fixed64: 1 };
const LENGTH_DELIMITED = 2;

/**
 * Calls `visit` for each message inside the one that ends at `end`, and decodes nothing. Throws if the bytes do not fit
 * the type, since the decoder might then find messages where this finds none.
 */
export function walkMessages(
  reader: Reader,
  type: Type,
  end: number,
  visit: (type: Type, bytes: number) => void,
): void {
  while (reader.pos < end) {
    const tag = reader.uint32();
    const [field, wireType] = [type.fieldsById[tag >>> 3], tag & 7];
    if (field && wireType !== (WIRE_TYPES[field.type] ?? LENGTH_DELIMITED)) throw new TypeError('Wrong wire type.');
    const inner = field?.resolvedType as Type | null | undefined;
    if (inner) {
      const bytes = reader.uint32();
      if (reader.pos + bytes > end) throw new RangeError('A message runs past the end.');
      visit(inner, bytes);
      walkMessages(reader, inner, reader.pos + bytes, visit);
    } else reader.skipType(wireType);
  }
  if (reader.pos > end) throw new RangeError('A field runs past the end.');
}
