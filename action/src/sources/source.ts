import type { ContractChange } from '@hotato/contracts';
import type { Check } from '@hotato/results';
import type { Faults } from '../errors.js';

export interface BaseFindings {
  /** Undefined if the base's verdicts cannot be had. */
  readonly checks?: readonly Check[];
  readonly changes?: readonly ContractChange[];
}

/** One way to get checks. It reads its own inputs. */
export interface Source {
  /** The input that turns it on. */
  readonly input: string;
  /** Further inputs that it reads, which mean nothing without a source that does. */
  readonly options?: readonly string[];
  /** It may throw, or add to `faults` and go on. */
  check(faults: Faults): Check[] | Promise<Check[]>;
  /** For a source whose evidence is all in the repository, so that the base can be checked too. */
  readonly stored?: {
    /** Relative to the working directory. */
    paths(): readonly string[];
    /** `copy` stands for the working directory, and holds those paths as the base has them. */
    check(copy: string): BaseFindings | undefined;
  };
}
