import type { FinishedTest, ReporterOptions, ResultCollector, Split } from '@hotato/reporters';

const { counter, createCollector, jestTestId }: typeof import('@hotato/reporters') = require('@hotato/reporters');

interface GlobalConfig {
  readonly shard?: { readonly shardIndex: number; readonly shardCount: number };
}

/** The parts of Jest's results that the reporter reads. */
interface RunResult {
  readonly testResults: readonly FileResult[];
  readonly numTotalTestSuites: number;
  readonly wasInterrupted: boolean;
  readonly runExecError?: unknown;
}

interface FileResult {
  readonly testFilePath: string;
  readonly testExecError?: unknown;
  readonly testResults: readonly {
    readonly ancestorTitles: readonly string[];
    readonly title: string;
    readonly status: string;
    readonly invocations?: number;
    readonly failureMessages: readonly string[];
  }[];
}

/**
 * Writes what every hotato matcher measured to one results file. Jest makes a new one for each run.
 * @example
 * export default { preset: 'hotato', reporters: ['default', 'hotato/jest/reporter'] };
 */
class HotatoReporter {
  readonly #collector: ResultCollector;
  readonly #split: Split | undefined;

  constructor(globalConfig: unknown, options?: ReporterOptions) {
    // Jest tells a reporter nothing of the test files that went to other shards.
    const shard = (globalConfig as GlobalConfig | undefined)?.shard;
    this.#split = shard && { of: 'jest', index: shard.shardIndex, count: shard.shardCount };
    this.#collector = createCollector(options);
  }

  /** @internal */
  onRunComplete(
    _contexts: unknown,
    { testResults: files, numTotalTestSuites, wasInterrupted, runExecError }: RunResult,
  ): void {
    this.#collector.finish(
      {
        tests: files.flatMap(listTests),
        brokenPaths: files.filter(({ testExecError }) => testExecError).map(({ testFilePath }) => testFilePath),
        isBroken: wasInterrupted || Boolean(runExecError) || files.length < numTotalTestSuites,
      },
      this.#split,
    );
  }
}

function listTests({ testFilePath: path, testResults }: FileResult): FinishedTest[] {
  const countTwin = counter();
  return testResults.map(({ ancestorTitles, title, status, invocations = 1, failureMessages }) => {
    const names = [...ancestorTitles, title];
    const fullName = names.join(' ');
    return {
      id: jestTestId(path, fullName, countTwin(fullName) - 1),
      path,
      name: names.join(' > '),
      hasFailed: status === 'failed',
      lastAttempt: invocations - 1,
      line: Number.parseInt(failureMessages[0]?.split(`${path}:`)[1] ?? '', 10) || undefined,
    };
  });
}

declare namespace HotatoReporter {
  export type { ReporterOptions };
}

export = HotatoReporter;
