import ts from 'typescript';
import { isInternal } from './declarations.js';
import { formatMarkdown } from './markdown.js';

const INTRODUCTION = `# API reference

Every function and type that the package exports, by entry point. Times are in seconds unless a name says otherwise. In the
examples, \`call\` is a \`Call\` and \`agent\` is a \`Transport\`, and imports from hotato and the test runner are left out.

A type that is named here but not listed, such as \`Recording\`, is internal and may change in any release.

This page is generated from the package's declarations. To change it, edit the doc comments or the descriptions in
\`schema/\`, and run \`npm test -- api-reference --update\`.`;

/** The text of docs/reference/api.md. */
export function renderReference(exported) {
  const sorted = exported.toSorted((a, b) => b.isValue - a.isValue || a.name.localeCompare(b.name, 'en'));
  const sections = [...new Set(exported.map(({ entry }) => entry))].flatMap((entry) => {
    const own = sorted.filter((each) => each.entry === entry);
    return [`## \`${entry}\``, ...(own.length > 1 ? renderIndex(own) : []), ...own.flatMap(renderItem)];
  });
  return formatMarkdown([INTRODUCTION, ...sections].join('\n\n'));
}

function renderIndex(items) {
  const links = items.filter(({ isValue }) => isValue).map(({ name }) => `[\`${name}\`](#${name.toLowerCase()})`);
  return links.length > 1 ? [`${links.join(', ')}, and then the types.`] : [];
}

const fence = (code) => `\`\`\`ts\n${code}\n\`\`\``;

const renderItem = (item) => [
  `### \`${item.name}\``,
  item.summary,
  fence(printSignature(item)),
  ...item.examples.flatMap((example) => ['For example:', fence(example)]),
];

function printSignature({ name, node, checker }) {
  if (ts.isVariableDeclaration(node)) {
    const type = checker.getTypeAtLocation(node);
    const [signature] = type.getCallSignatures();
    if (!signature) return `declare const ${name}: ${node.type.getText()};`;
    const printed = checker.signatureToString(signature, undefined, ts.TypeFormatFlags.NoTruncation);
    return `function ${name}${printed.replace(/(\?: [^,]*) \| undefined(?=[,)])/g, '$1')};`;
  }
  // A union that is made from a list of values is shown with its members.
  if (ts.isTypeAliasDeclaration(node) && ts.isIndexedAccessTypeNode(node.type)) {
    const members = checker.getTypeAtLocation(node.type).types.map((each) => checker.typeToString(each));
    return `type ${name} = ${members.sort().join(' | ')};`;
  }
  const hidden = [...(node.members ?? [])].filter(
    (member) => isInternal(member) || ts.isPrivateIdentifier(member.name ?? member) || isBrand(member),
  );
  const text = hidden.reduce((rest, member) => rest.replace(member.getFullText(), ''), node.getText());
  // The bundler numbers a name that is taken, and the compiler gives even a type of one field three lines.
  return text
    .replace(node.name.text, name)
    .replace(/^(export )?(default |declare )?/, '')
    .replace(/\(\{\n +(.*;)\n +\}/g, '({ $1 }');
}

const isBrand = ({ name }) => name !== undefined && ts.isComputedPropertyName(name);
