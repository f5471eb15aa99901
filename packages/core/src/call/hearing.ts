import type { Span } from '../speech/spans.js';
import type { Role } from '../speech/speech.js';
import type { Refusal } from '../turns/refusal.js';
import type { Transcript } from './evidence.js';

/**
 * A recogniser's ear on one call. It is synchronous, as matchers are, and does no work until it is asked.
 * @internal
 */
export interface Hearing {
  /** What the audio holds, whatever the stack's own text says, or why that cannot be known. */
  transcribe(): Transcript | Refusal;
  /** The log-probability of each reading, as all that a party said in one stretch. Only the built-in recogniser has it. */
  weigh?(role: Role, stretch: Span, readings: readonly string[]): number[];
}
