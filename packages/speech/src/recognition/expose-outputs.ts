import protobuf from 'protobufjs/minimal.js';

const { Reader, Writer } = protobuf;

/** The numbers of the fields in onnx.proto that are used here. */
const FIELD = { modelGraph: 7, graphNode: 1, graphOutput: 12, nodeOutput: 2, nodeAttribute: 5, attributeGraph: 6 };
const VALUE = { name: 1, type: 2, tensorType: 1, elementType: 1 };
const FLOAT = 1;
const LENGTH_DELIMITED = 2;

type Edit = (message: Uint8Array) => Uint8Array;

const toField = (number: number, content: Uint8Array): Uint8Array =>
  Writer.create()
    .uint32((number << 3) | LENGTH_DELIMITED)
    .bytes(content)
    .finish();

/** Edits each message that is held in one field, and copies the rest as it is. */
const inField =
  (number: number, edit: Edit): Edit =>
  (message) => {
    const reader = Reader.create(message);
    const parts: Uint8Array[] = [];
    while (reader.pos < reader.len) {
      const start = reader.pos;
      const tag = reader.uint32();
      if (tag >>> 3 === number) parts.push(toField(number, edit(reader.bytes())));
      else parts.push(message.subarray(start, reader.skipType(tag & 7).pos));
    }
    return Buffer.concat(parts);
  };

const adding =
  (number: number, contents: readonly Uint8Array[]): Edit =>
  (message) =>
    Buffer.concat([message, ...contents.map((content) => toField(number, content))]);

function describeTensor(name: string): Uint8Array {
  const tensorType = toField(VALUE.tensorType, Uint8Array.of(VALUE.elementType << 3, FLOAT));
  return Buffer.concat([toField(VALUE.name, Buffer.from(name)), toField(VALUE.type, tensorType)]);
}

/**
 * Makes outputs of inner values, in an ONNX model whose graph is one `If` node. `outputs` maps the name of each new
 * output to the name that its value has in both branches.
 */
export function exposeOutputs(model: Uint8Array, outputs: Readonly<Record<string, string>>): Uint8Array {
  const names = Object.keys(outputs);
  const inBranches = inField(
    FIELD.nodeAttribute,
    inField(FIELD.attributeGraph, adding(FIELD.graphOutput, Object.values(outputs).map(describeTensor))),
  );
  const toNode = adding(
    FIELD.nodeOutput,
    names.map((name) => Buffer.from(name)),
  );
  const inNode = inField(FIELD.graphNode, (node) => toNode(inBranches(node)));
  const toGraph = adding(FIELD.graphOutput, names.map(describeTensor));
  return inField(FIELD.modelGraph, (graph) => toGraph(inNode(graph)))(model);
}
