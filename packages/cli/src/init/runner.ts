import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readJson, reportProgress } from '@hotato/base';
import { pickTestRunner } from '@hotato/base/project';
import { dependenciesIn, findDependency, findUp, type Project, textIn } from './project.js';

export const RUNNERS = ['vitest', 'jest'] as const;
export type RunnerName = (typeof RUNNERS)[number];

export interface Runner {
  readonly name: RunnerName;
  readonly isDeclared: boolean;
  /** The script of package.json that starts it. */
  readonly script?: string;
  /** The text of its configuration, if it has one. */
  readonly config: string;
  /** The arguments with which the script names that configuration. */
  readonly configArgs: readonly string[];
  /** Whether the script has Jest load ES modules as they are. */
  readonly hasVmModules: boolean;
}

const EXTENSIONS = ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs', 'json'];
const CONFIGS: Readonly<Record<RunnerName, readonly string[]>> = { vitest: ['vitest', 'vite'], jest: ['jest'] };
const LISTING: Readonly<Record<RunnerName, readonly string[]>> = {
  vitest: ['list', '--filesOnly'],
  jest: ['--listTests'],
};
const LISTING_TIMEOUT_MS = 30_000;

const starts = (command: string | undefined, name: RunnerName): boolean =>
  new RegExp(`\\b${name}\\b`).test(command ?? '');

const chooseRunner = ({ manifest, lineage }: Project): RunnerName =>
  pickTestRunner(manifest.scripts?.test ?? '', lineage.map(dependenciesIn));

export function detectRunner(project: Project, name: RunnerName = chooseRunner(project)): Runner {
  const { scripts = {}, jest } = project.manifest;
  const script = ['test', ...Object.keys(scripts)].find((key) => starts(scripts[key], name));
  const command = (script && scripts[script]) ?? '';
  const named = new RegExp(`\\b${name}\\b[^&|;]*? (?:--config|-c)[ =]["']?([^\\s"']+)`).exec(command)?.[1];
  const usual = CONFIGS[name].flatMap((stem) => EXTENSIONS.map((extension) => `${stem}.config.${extension}`));
  const inManifest = name === 'jest' && jest && !named ? JSON.stringify(jest) : undefined;
  return {
    name,
    isDeclared: findDependency(project, name) !== undefined,
    script,
    config: inManifest ?? textIn(findUp(project, named ? [named] : usual)),
    configArgs: named ? ['--config', named] : [],
    hasVmModules: command.includes('--experimental-vm-modules'),
  };
}

/** The test files that the runner itself finds. Undefined if it is not installed, or cannot say. */
export function listTests(project: Project, { name, configArgs }: Runner): string[] | undefined {
  const manifest = findUp(project, [join('node_modules', name, 'package.json')]);
  if (!manifest) return undefined;
  const { bin } = readJson(manifest).value as { bin: string | Record<string, string> };
  const program = join(dirname(manifest), typeof bin === 'string' ? bin : (bin[name] ?? ''));
  reportProgress(`Asking ${name} where your tests are`, { willBlock: true });
  const { status, stdout } = spawnSync(process.execPath, [program, ...LISTING[name], ...configArgs], {
    cwd: project.folder,
    encoding: 'utf8',
    timeout: LISTING_TIMEOUT_MS,
    maxBuffer: 1 << 26,
    windowsHide: true,
  });
  if (status !== 0) return undefined;
  return stdout
    .split(/\r?\n/)
    .map((line) => resolve(project.folder, line.replace(/^\[.*?] /, '')))
    .filter((path) => /\.[cm]?[jt]sx?$/.test(path) && existsSync(path));
}
