import { AsyncLocalStorage } from 'node:async_hooks';

/** The test in which a matcher is used. */
export interface TestPlace {
  readonly path?: string;
  /** Undefined outside a test, or where the runner cannot tell which of several concurrent ones it is. */
  readonly testId?: string;
  /** From 0. */
  readonly attempt?: number;
}

/** The parts of a matcher's `this` that say where it is. */
export interface RunnerState {
  readonly testPath?: string;
  readonly currentConcurrentTestName?: () => string | undefined;
}

interface VitestTask {
  readonly id: string;
  readonly type: string;
  readonly concurrent?: boolean;
  readonly result?: { readonly retryCount?: number };
}

interface JestNode {
  readonly name: string;
  readonly children?: readonly JestNode[];
  readonly concurrent?: boolean;
  readonly invocations?: number;
}

interface JestState {
  readonly rootDescribeBlock: JestNode;
  readonly currentlyRunningTest?: JestNode | null;
}

const vitestTask = new AsyncLocalStorage<VitestTask>();

/** Vitest's global `expect` does not know which of several concurrent tests is calling it. */
export const withinVitestTask = <T>(task: VitestTask, run: () => T): T => vitestTask.run(task, run);

/** Jest's tests have no ids, and may share a name. `twin` counts the earlier ones of that name in the file. */
export const jestTestId = (path: string, fullName: string, twin: number): string =>
  JSON.stringify([path, fullName, twin]);

export function currentTest(state: RunnerState): TestPlace {
  return { path: state.testPath, ...(inJest(state) ?? inVitest()) };
}

export function currentVitestTask(): VitestTask | undefined {
  const { current } = (globalThis as { __vitest_worker__?: { current?: VitestTask } }).__vitest_worker__ ?? {};
  return vitestTask.getStore() ?? (current?.type === 'test' && !current.concurrent ? current : undefined);
}

function inVitest(): TestPlace | undefined {
  const task = currentVitestTask();
  return task && { testId: task.id, attempt: task.result?.retryCount };
}

/** Only jest-circus's own state counts a test's attempts. Without it, every attempt is reported. */
function inJest({ testPath = '', currentConcurrentTestName }: RunnerState): TestPlace | undefined {
  const key = Object.getOwnPropertySymbols(globalThis).find(({ description }) => description === 'JEST_STATE_SYMBOL');
  if (!key) return undefined;
  const { rootDescribeBlock, currentlyRunningTest } = Reflect.get(globalThis, key) as JestState;
  const tests = testsIn(rootDescribeBlock, []);
  const name = currentConcurrentTestName?.() ?? tests.find(({ node }) => node === currentlyRunningTest)?.fullName;
  const twins = tests.filter(({ fullName }) => fullName === name).map(({ node }) => node);
  const test = twins.length === 1 ? twins[0] : twins.find((node) => node === currentlyRunningTest && !node.concurrent);
  if (!test || name === undefined) return {};
  // Jest 29 starts a concurrent test before it counts the invocation.
  return { testId: jestTestId(testPath, name, twins.indexOf(test)), attempt: (test.invocations || 1) - 1 };
}

function testsIn({ children = [] }: JestNode, names: readonly string[]): { node: JestNode; fullName: string }[] {
  return children.flatMap((node) =>
    node.children ? testsIn(node, [...names, node.name]) : { node, fullName: [...names, node.name].join(' ') },
  );
}
