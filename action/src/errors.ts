import { HotatoError, hideAddresses } from '@hotato/base';

const describeError = (error: unknown): string =>
  error instanceof HotatoError
    ? error.message
    : `This is a bug in hotato; please report it with the step's inputs. ${hideAddresses(String(error))}`;

/** The faults of a step that goes on after each, so that it checks and reports all it can. */
export class Faults {
  readonly messages: Set<string> = new Set();

  add(error: unknown): undefined {
    this.messages.add(describeError(error));
  }

  /** Undefined if `work` throws. */
  attempt<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      return this.add(error);
    }
  }

  async attemptAsync<T>(work: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      return this.add(error);
    }
  }
}

/** Undefined if `work` finds fault with the user's files. */
export function unlessFaulty<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof HotatoError) return undefined;
    throw error;
  }
}
