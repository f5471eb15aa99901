import { extname } from 'node:path';
import { HotatoError, lineAt, readText } from '@hotato/base';
import type { Language } from '../inspect/inspection.js';
import { outlineJavaScript } from './javascript.js';
import type { CallSite, Outline } from './outline.js';
import { outlinePython } from './python.js';

export interface ParsedSource extends Outline {
  readonly path: string;
  readonly language: Language;
  findLine(at: number): number;
}

const MAX_SOURCE_MB = 2;
const MAX_CALLS = 200;

export function parseSource(path: string): ParsedSource {
  const extension = extname(path).toLowerCase();
  const language = extension === '.py' ? 'python' : 'javascript';
  const text = readText(path).replace(/\r\n?/g, '\n');
  if (!/^\.(py|[cm]?[jt]s|[jt]sx)$/.test(extension))
    throw new HotatoError(
      'usage_error',
      `${path} is not a TypeScript, JavaScript or Python file. Give --config the source file that sets up the agent.`,
    );
  if (text.length > MAX_SOURCE_MB * 2 ** 20)
    throw new HotatoError(
      'input_too_large',
      `${path} is over the limit of ${MAX_SOURCE_MB} MB. Name the agent's source file, and not a bundle.`,
    );
  const lines = new Map<number, number>();
  const findLine = (at: number): number => {
    if (!lines.has(at)) lines.set(at, lineAt(text, at));
    return lines.get(at) as number;
  };
  const parsed = language === 'python' ? outlinePython(text) : outlineJavaScript(text, extension);
  // A parser's own message may quote the source, where keys and prompts are.
  if ('errorAt' in parsed)
    throw new HotatoError(
      'invalid_file',
      `${path}:${findLine(parsed.errorAt)}: the syntax here, or just before, is wrong or unknown to hotato. Correct it, or write it more plainly.`,
    );
  return { ...parsed, path, language, findLine };
}

/** The name that a library gives to what is called. */
export const nameCallee = ({ aliases }: ParsedSource, { callee }: Pick<CallSite, 'callee'>): string =>
  aliases.get(callee) ?? callee;

export function findCallSites(source: ParsedSource, names: readonly string[]): CallSite[] {
  const calls = source.calls.filter((call) => names.includes(nameCallee(source, call)));
  if (calls.length <= MAX_CALLS) return calls;
  throw new HotatoError(
    'input_too_large',
    `${source.path} has more than ${MAX_CALLS} calls that may hold a setting. Name the agent's source file, and not a bundle.`,
  );
}
