import {
  createCollector,
  type FinishedTest,
  type ReporterOptions,
  type ResultCollector,
  type Split,
} from '@hotato/reporters';
import type { Reporter, TestCase, TestModule, TestRunEndReason, Vitest } from 'vitest/node';

export type { ReporterOptions };

/**
 * Writes what every hotato matcher measured to one results file.
 * @example
 * import { defineConfig } from 'vitest/config';
 *
 * export default defineConfig({
 *   plugins: [hotato()],
 *   test: { reporters: ['default', ['hotato/vitest/reporter', { outputFile: 'results/shard-1.json' }]] },
 * });
 */
export default class HotatoReporter implements Reporter {
  readonly #collector: ResultCollector;
  #configs: readonly string[] | undefined;
  #vitest: Vitest | undefined;
  #split: Split | undefined;

  constructor(options?: ReporterOptions) {
    this.#collector = createCollector(options);
  }

  onInit(vitest: Vitest): void {
    const { config } = vitest.vite;
    this.#vitest = vitest;
    this.#configs = config.configFile ? [...new Set([config.configFile, ...config.configFileDependencies])] : undefined;
  }

  async onTestRunStart(): Promise<void> {
    this.#collector.start(this.#configs);
    this.#split = this.#vitest && (await findSplit(this.#vitest));
  }

  onTestRunEnd(modules: readonly TestModule[], unhandledErrors: readonly unknown[], reason: TestRunEndReason): void {
    const tests = modules.flatMap((module) => [...module.children.allTests()].map(toFinishedTest));
    const brokenPaths = modules.filter(isBroken).map(({ moduleId }) => moduleId);
    const isExplained = reason === 'failed' && (brokenPaths.length > 0 || tests.some(({ hasFailed }) => hasFailed));
    this.#collector.finish(
      {
        tests,
        brokenPaths,
        isBroken: unhandledErrors.length > 0 || (reason !== 'passed' && !isExplained),
      },
      this.#split,
    );
  }
}

async function findSplit(vitest: Vitest): Promise<Split | undefined> {
  const { shard, root } = vitest.config;
  if (!shard) return undefined;
  const paths = (await vitest.globTestSpecifications()).map(({ moduleId }) => moduleId);
  return { of: 'vitest', ...shard, all: { paths, root } };
}

function toFinishedTest(test: TestCase): FinishedTest {
  const { state, errors } = test.result();
  const path = test.module.moduleId;
  return {
    id: test.id,
    path,
    name: test.project.name ? `[${test.project.name}] ${test.fullName}` : test.fullName,
    hasFailed: state === 'failed',
    lastAttempt: test.diagnostic()?.retryCount ?? 0,
    line: errors?.at(-1)?.stacks?.find(({ file }) => file === path)?.line,
  };
}

function isBroken(module: TestModule): boolean {
  const isUnfinished = ['pending', 'queued'].includes(module.state());
  return isUnfinished || [module, ...module.children.allSuites()].some((suite) => suite.errors().length > 0);
}
