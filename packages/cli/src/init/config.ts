import { join } from 'node:path';
import { findConfigIn } from '@hotato/run';
import { type Installation, spellForManager } from './installation.js';
import { type Project, textIn } from './project.js';

interface TypeScriptConfig {
  readonly compilerOptions?: {
    readonly verbatimModuleSyntax?: boolean;
    readonly rootDir?: string;
    readonly types?: unknown;
  };
  readonly include?: unknown;
  readonly files?: unknown;
  readonly exclude?: unknown;
}

function readTypeScriptConfig({ folder }: Project): TypeScriptConfig {
  const { parse }: typeof import('jsonc-parser') = require('jsonc-parser');
  return parse(textIn(join(folder, 'tsconfig.json'))) ?? {};
}

/** With this option, which "tsc --init" sets, a .ts file in a CommonJS package may not use import and export. */
export const forbidsImportsInTs = (project: Project): boolean =>
  project.manifest.type !== 'module' && readTypeScriptConfig(project).compilerOptions?.verbatimModuleSyntax === true;

/** Whether tsconfig.json gives every file the globals of a package in `@types`. */
export function listsTypes(project: Project, name: string): boolean {
  const types = readTypeScriptConfig(project).compilerOptions?.types;
  return Array.isArray(types) && types.includes(name);
}

/** The config that the project has, or else the one to write. */
export const nameConfig = (project: Project): string =>
  findConfigIn(project.folder) ?? (forbidsImportsInTs(project) ? 'hotato.config.mts' : 'hotato.config.ts');

/** Whether tsc would take in the config, and then refuse it for lying outside `rootDir`. */
export function isConfigOutsideRootDir(project: Project): boolean {
  const { compilerOptions, include, files, exclude } = readTypeScriptConfig(project);
  const isTakenIn = !include && !files && !String(exclude).includes('.config.');
  return isTakenIn && !/^\.?\/?$/.test(compilerOptions?.rootDir ?? '');
}

export function renderConfig({ manifest }: Project, installation: Installation): string {
  const server = `server: { command: '${spellForManager(installation, 'run', 'start')}', port: 3000 },`;
  return `import { defineConfig, twilioStream } from 'hotato';

// hotato reads this file only when it is asked to call your agent, as by "hotato contract verify contracts --live".
export default defineConfig({
  // Put your agent's address here. For another protocol, use a transport such as plivoStream, vapiCall or sipCall.
  agent: twilioStream('ws://127.0.0.1:3000/media'),
  // hotato runs this command, waits for the port, and stops the server after the last call.
  ${manifest.scripts?.start ? server : `// ${server}`}
});
`;
}
