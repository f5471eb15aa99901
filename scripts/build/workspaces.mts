/** Each may import only those before it. */
export const WORKSPACES: readonly string[] = [
  'base',
  'core',
  'corpus',
  'conversation',
  'live',
  'livekit',
  'contracts',
  'triage',
  'platforms',
  'findings',
  'report',
  'api',
  'run',
  'reporters',
  'matchers',
  'gate',
  'vitest',
  'jest',
  'mcp',
  'cli',
  'bench',
];

/** Those with a CommonJS index. Each becomes one bundle, so that there is one copy of it however hotato is loaded. */
export const LIBRARIES: readonly string[] = [...WORKSPACES, 'report-html'].filter(
  (name) => !['vitest', 'cli', 'bench'].includes(name),
);

/** Those that scoring a recording does not need. Each is loaded when one of its exports is first used. */
export const LAZY_LIBRARIES: readonly string[] = [
  'corpus',
  'conversation',
  'live',
  'contracts',
  'triage',
  'platforms',
  'report-html',
  'reporters',
  'mcp',
];

/** Those that users import, and that get an ES module entry too. */
export const PUBLIC_LIBRARIES: readonly string[] = ['api', 'matchers'];

export const sourceOf = (workspace: string): string =>
  workspace === 'corpus'
    ? 'corpus/src'
    : workspace === 'report-html'
      ? 'packages/report/src/html'
      : `packages/${workspace}/src`;
