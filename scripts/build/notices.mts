import { readdirSync, readFileSync } from 'node:fs';
import type { Metafile } from 'esbuild';

/** Those that ask only for their notice to be kept. */
const PERMISSIVE: readonly string[] = ['MIT', 'ISC', 'Apache-2.0', 'BSD-2-Clause', 'BSD-3-Clause', 'MIT OR Apache-2.0'];

/** The licence of each package that has code in a bundle. It refuses a package that may not be bundled. */
export function noticesFor({ outputs }: Pick<Metafile, 'outputs'>): string {
  const folders = Object.values(outputs)
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  return [...new Set(folders.map(noticeOf))].sort().join('\n\n');
}

function noticeOf(folder: string): string {
  const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8')) as Record<string, string>;
  if (!PERMISSIVE.includes(license ?? '')) throw new Error(`${name} is under ${license}, and may not be bundled.`);
  const read = (file: string): string => readFileSync(`${folder}/${file}`, 'utf8').replaceAll('\r\n', '\n');
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  // A few packages have it only at the end of their README.
  const texts = files.length > 0 ? files.sort().map(read) : /^Copyright .*/ms.exec(read('README.md'));
  if (!texts) throw new Error(`${name} has no licence text to carry along.`);
  return [name, ...texts].join('\n\n');
}
