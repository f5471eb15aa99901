import fc, { type Arbitrary } from 'fast-check';
import { HotatoError } from '../errors.js';
import { clipped } from '../wording.js';

/** Far more than any parser needs for an input this small, however busy the machine is. */
const MAX_CPU_SEC = 10;
const MAX_WAIT_SEC = 60;
const MAX_SHOWN = 3000;

interface FuzzOptions<Input> {
  readonly runs?: number;
  /** Inputs that once broke the parser. They are tried first. */
  readonly examples?: readonly Input[];
}

/**
 * Fails, with the smallest such input, unless `parse` gives a result or a `HotatoError` for each one, and in good time.
 * `parse` may also assert things of its result. For a long run, set `HOTATO_FUZZ_RUNS` and `HOTATO_FUZZ_SEED`.
 */
export async function fuzz<Input>(
  inputs: Arbitrary<Input>,
  parse: (input: Input) => unknown,
  { runs = 100, examples = [] }: FuzzOptions<Input> = {},
): Promise<void> {
  const givesResultOrRefuses = async (input: Input): Promise<void> => {
    const before = process.cpuUsage();
    try {
      await parse(input);
    } catch (error) {
      if (!(error instanceof HotatoError)) throw error;
    }
    const tookSec = process.cpuUsage(before).user / 1e6;
    if (tookSec > MAX_CPU_SEC) throw new Error(`This input took ${tookSec.toFixed(0)} s of processor time.`);
  };
  await fc.assert(fc.asyncProperty(inputs, givesResultOrRefuses), {
    seed: Number(process.env.HOTATO_FUZZ_SEED ?? 1),
    numRuns: Number(process.env.HOTATO_FUZZ_RUNS ?? runs) + examples.length,
    examples: examples.map((example) => [example]),
    timeout: MAX_WAIT_SEC * 1000,
    asyncReporter: async ({ failed, counterexample, errorInstance, seed }) => {
      if (!failed) return;
      const input = clipped(fc.stringify(counterexample?.[0]), MAX_SHOWN);
      throw new Error(`With seed ${seed}, this input broke the parser: ${input}`, { cause: errorInstance });
    },
  });
}
