import { nameRootType, type Schema, type Schemas } from './schemas.mjs';

/** A schema cut down to what a type can say. `tsType` is written out as it is. */
export type Shape = Readonly<Record<string, unknown>>;

export const NOTE_PATTERN = '^x-';

/**
 * The sets of keys that a type takes one of; `?` marks an optional key. The schemas say this in several rules, each with
 * a message of its own, and no generator makes a union of those.
 */
const ALTERNATIVES: Readonly<Record<string, readonly (readonly string[])[]>> = {
  LatencyFields: [
    ['tool?', 'span_type?', 'max_ms'],
    ['field', 'max'],
  ],
  OutcomeCondition: [['tool_called'], ['phrase', 'role?'], ['field_present']],
  OutcomeFields: [['all_of'], ['any_of']],
  SequenceStep: [['tool'], ['span_type']],
};

interface Scope {
  readonly schemas: Schemas;
  readonly file: string;
  /** Filled as each name is met. */
  readonly named: Record<string, Shape>;
}

/** The shape of each schema, and of each part of one that has a `title`, by the name of its type. */
export function toNamedShapes(schemas: Schemas): Record<string, Shape> {
  const named: Record<string, Shape> = {};
  const roots = Object.entries(schemas).map(([file, root]) => [file, { ...root, title: nameRootType(file) }] as const);
  const titled = Object.fromEntries(roots);
  for (const [file, root] of roots) toShape(root, { schemas: titled, file, named });
  return named;
}

function toShape(schema: Schema, scope: Scope): Shape {
  const { title, description } = schema;
  const shape = { ...toBareShape(schema, scope), ...(description && { description }) };
  if (title === undefined) return shape;
  if (title in scope.named && JSON.stringify(scope.named[title]) !== JSON.stringify(shape))
    throw new Error(`Two schemas have the title ${title}, which names a type. Rename the one in ${scope.file}.`);
  scope.named[title] = shape;
  return { tsType: title, description };
}

function toBareShape(schema: Schema, scope: Scope): Shape {
  const { type, allOf = [], anyOf = schema.oneOf } = schema;
  const convert = (part: Schema): Shape => toShape(part, scope);
  // A named list is left open in its schema, for a later release or for a better message than a validator's.
  if (schema.title && schema.examples) return { enum: schema.examples };
  if (schema.$ref) return followReference(schema.$ref, scope);
  if ('const' in schema) return { enum: [schema.const] };
  if (schema.enum) return { enum: schema.enum };
  if (type === undefined && schema.examples) return { type: typeof schema.examples[0] };
  if (Array.isArray(type)) return { anyOf: type.map((each) => toBareShape({ ...schema, type: each }, scope)) };
  if (type === 'array') return { type, items: { ...convert(schema.items ?? {}), description: undefined } };
  if (type !== undefined && type !== 'object') return { type };

  const cases = allOf.flatMap(({ if: when, then }) => (when && then ? { allOf: [when, then] } : []));
  const branches = schema.then && schema.else ? [schema.then, schema.else] : (anyOf ?? cases).filter(describesValues);
  const parts = [
    ...allOf.filter(describesValues).map(convert),
    ...toObjectShapes(schema, scope),
    ...(branches.length > 0 ? [{ anyOf: branches.map(convert) }] : []),
  ];
  return parts.length > 1 ? { allOf: parts } : (parts[0] ?? { tsType: type ?? 'unknown' });
}

/** Others only state a rule, such as that two keys exclude each other. */
const describesValues = ({ $ref, type, properties, allOf }: Schema): boolean =>
  Boolean($ref ?? type ?? properties ?? allOf);

function followReference(reference: string, scope: Scope): Shape {
  const [address, pointer = ''] = reference.split('#');
  const file = address || scope.file;
  const keys = pointer.split('/').slice(1);
  const target = keys.reduce((node, key) => Reflect.get(node, key), scope.schemas[file] as Schema);
  return toShape(target, { ...scope, file });
}

/** A type has only the keys that its schema lists, even where a file may hold more, so that a stray one does not compile. */
function toObjectShapes(schema: Schema, scope: Scope): Shape[] {
  const { title = '', required = [], properties = {}, additionalProperties: others = false } = schema;
  const otherValues = others === true ? {} : others;
  const convert = (key: string): [string, Shape] => [
    key,
    toShape((properties[key] as Schema) ?? (otherValues || {}), scope),
  ];
  const toObject = (keys: readonly string[], needed: readonly string[]): Shape => ({
    type: 'object',
    required: needed,
    properties: Object.fromEntries(keys.map(convert)),
    additionalProperties: otherValues && toShape(otherValues, scope),
  });

  const alternatives = (ALTERNATIVES[title] ?? []).map((marked) => ({
    keys: marked.map((key) => key.replace('?', '')),
    needed: marked.filter((key) => !key.endsWith('?')),
  }));
  // `true` lets a key through that another schema describes, and `$schema` is for editors.
  const shared = [...new Set([...Object.keys(properties), ...required])].filter(
    (key) => properties[key] !== true && key !== '$schema' && !alternatives.some(({ keys }) => keys.includes(key)),
  );
  // No interface of a user's fits a type with an index signature, so the parts of a check are left without one.
  if (schema.patternProperties?.[NOTE_PATTERN] && 'id' in properties) shared.push(NOTE_PATTERN);
  return [
    ...(shared.length > 0 || otherValues ? [toObject(shared, required)] : []),
    ...(alternatives.length > 0 ? [{ anyOf: alternatives.map(({ keys, needed }) => toObject(keys, needed)) }] : []),
  ];
}
