import { type Document, HotatoError, isRecord, readJson, VERSION, validate, writeFile } from '@hotato/base';
import { type Check, mergeChecks } from './check.js';
import { validateResults } from './generated/validators.js';

const toSnakeCase = (key: string): string => key.replace(/[A-Z]|(?<=[a-z])\d/g, (start) => `_${start.toLowerCase()}`);
const toCamelCase = (key: string): string => key.replace(/_([a-z\d])/g, (_, start: string) => start.toUpperCase());

function renameKeys(value: unknown, rename: (key: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => renameKeys(item, rename));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [rename(key), renameKeys(item, rename)]));
}

/** Writes schema/results.schema.json. */
export function writeResults(path: string, checks: readonly Check[]): void {
  const file = { kind: 'hotato.results', version: 1, toolVersion: VERSION, checks };
  const json = JSON.stringify(renameKeys(file, toSnakeCase), null, 2);
  // Unescaped, this character makes a reader take the file for a wrongly encoded one.
  writeFile(path, `${json.replaceAll('\uFFFD', '\\ufffd')}\n`);
}

/** Reads and merges results files, such as those of several shards. */
export function readResults(paths: readonly string[]): Check[] {
  return mergeChecks(
    paths.flatMap((path) => {
      const document = readJson(path);
      if (isRecord(document.value) && document.value.tool === 'hotato' && !('checks' in document.value))
        throw new HotatoError(
          'invalid_file',
          `${path} is a command's JSON, and no results file. Write one with --results FILE.`,
        );
      return checksInResults(document);
    }),
  );
}

export function checksInResults(document: Document): Check[] {
  const { checks } = validate<{ checks: unknown[] }>(document, validateResults).value;
  return renameKeys(checks, toCamelCase) as Check[];
}
