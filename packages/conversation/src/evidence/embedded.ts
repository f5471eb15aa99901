import { HotatoError, parseExactJson } from '@hotato/base';

const PYTHON_WORDS: Readonly<Record<string, string>> = { True: 'true', False: 'false', None: 'null' };
const PYTHON_TOKEN = /(['"])((?:(?!\1)[^\\]|\\.)*)(\1?)|\b(?:True|False|None)\b/gs;

/** The object or list that a string spells, in JSON or as Python prints it. Any other value is returned as it is. */
export function parseEmbedded(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[[{"]/.test(value)) return value;
  const parsed = attempt(value) ?? attempt(pythonToJson(value));
  return parsed === undefined ? value : parseEmbedded(parsed);
}

function attempt(json: string): unknown {
  try {
    return parseExactJson(json, 'A JSON string in the trace').value;
  } catch (error) {
    if (error instanceof HotatoError && error.code === 'invalid_file') return undefined;
    throw error;
  }
}

/** LiveKit's Python agents record a tool's output with `str()`. */
function pythonToJson(text: string): string {
  return text.replace(PYTHON_TOKEN, (token, quote: string | undefined, body: string, closing: string) => {
    if (quote === undefined || closing === '') return PYTHON_WORDS[token] ?? token;
    return `"${body.replace(/\\.|"/gs, (part) => ({ "\\'": "'", '"': '\\"', '\\x': '\\u00' })[part] ?? part)}"`;
  });
}
