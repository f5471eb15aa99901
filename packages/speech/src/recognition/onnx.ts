import protobuf from 'protobufjs/minimal.js';

const { Reader, Writer } = protobuf;

// The numbers of the fields in onnx.proto that are used here.
const MODEL = { graph: 7 };
const GRAPH = { node: 1, initializer: 5, output: 12 };
const NODE = { output: 2, attribute: 5 };
const ATTRIBUTE = { graph: 6 };
const TENSOR = { name: 8, rawData: 9 };
const VALUE = { name: 1, type: 2, tensorType: 1, elementType: 1 };
const FLOAT = 1;
const LENGTH_DELIMITED = 2;

interface Field {
  readonly number: number;
  /** With its tag and length. */
  readonly whole: Uint8Array;
  readonly content: Uint8Array;
}

function listFields(message: Uint8Array): Field[] {
  const reader = Reader.create(message);
  const fields: Field[] = [];
  while (reader.pos < reader.len) {
    const start = reader.pos;
    const tag = reader.uint32();
    const content =
      (tag & 7) === LENGTH_DELIMITED ? reader.bytes() : message.subarray(reader.pos, reader.skipType(tag & 7).pos);
    fields.push({ number: tag >>> 3, whole: message.subarray(start, reader.pos), content });
  }
  return fields;
}

const readAll = (message: Uint8Array, number: number): Uint8Array[] =>
  listFields(message).flatMap((field) => (field.number === number ? [field.content] : []));
const readOne = (message: Uint8Array, number: number): Uint8Array => readAll(message, number)[0] as Uint8Array;
const readName = (message: Uint8Array, number: number): string => Buffer.from(readOne(message, number)).toString();

const toField = (number: number, content: Uint8Array): Uint8Array =>
  Writer.create()
    .uint32((number << 3) | LENGTH_DELIMITED)
    .bytes(content)
    .finish();

/** Replaces the values of one field, and copies the rest of the message as it is. */
function edit(message: Uint8Array, number: number, change: (values: Uint8Array[]) => Uint8Array[]): Uint8Array {
  const others = listFields(message).flatMap((field) => (field.number === number ? [] : [field.whole]));
  return Buffer.concat([...others, ...change(readAll(message, number)).map((value) => toField(number, value))]);
}

const editEach = (message: Uint8Array, number: number, change: (value: Uint8Array) => Uint8Array): Uint8Array =>
  edit(message, number, (values) => values.map(change));

function describeTensor(name: string): Uint8Array {
  const tensorType = toField(VALUE.tensorType, Uint8Array.of(VALUE.elementType << 3, FLOAT));
  return Buffer.concat([toField(VALUE.name, Buffer.from(name)), toField(VALUE.type, tensorType)]);
}

export function readWeights(model: Uint8Array, name: string): Uint8Array {
  const tensors = readAll(readOne(model, MODEL.graph), GRAPH.initializer);
  return readOne(tensors.find((tensor) => readName(tensor, TENSOR.name) === name) as Uint8Array, TENSOR.rawData);
}

export interface Rewiring {
  /** The outputs that take the place of the first, each with the name that its value has in both branches. */
  readonly outputs: Readonly<Record<string, string>>;
  /** The values that are then not needed. */
  readonly dropped: readonly string[];
}

/** Makes outputs of inner values, in an ONNX model whose graph is one `If` node. */
export function rewire(model: Uint8Array, { outputs, dropped }: Rewiring): Uint8Array {
  const names = Object.keys(outputs);
  const replaceFirst = (message: Uint8Array, number: number, values: Uint8Array[]): Uint8Array =>
    edit(message, number, ([, ...rest]) => [...values, ...rest]);
  const rewireBranch = (branch: Uint8Array): Uint8Array =>
    edit(replaceFirst(branch, GRAPH.output, Object.values(outputs).map(describeTensor)), GRAPH.node, (nodes) =>
      nodes.filter((node) => !dropped.includes(readName(node, NODE.output))),
    );
  const rewireIf = (node: Uint8Array): Uint8Array =>
    editEach(
      replaceFirst(
        node,
        NODE.output,
        names.map((name) => Buffer.from(name)),
      ),
      NODE.attribute,
      (attribute) => editEach(attribute, ATTRIBUTE.graph, rewireBranch),
    );
  return editEach(model, MODEL.graph, (graph) =>
    editEach(replaceFirst(graph, GRAPH.output, names.map(describeTensor)), GRAPH.node, rewireIf),
  );
}
