import { setTimeout } from 'node:timers/promises';
import { checkOptions, checkValue, FUNCTION, HotatoError, hideAddresses, unlessAborted } from '@hotato/base';
import { type AgentLog, type CallClock, type CallEvidence, checkAgentLog, showMasked } from '@hotato/conversation';
import type { TraceSpan } from '@hotato/core';
import { uptime } from '../clock.js';
import type { OpenCall } from './open-calls.js';
import { readOwnEvidence } from './other-calls.js';
import { type Collected, type EvidenceFeed, OPEN, type Tap, WAIT_RULES, type WaitOptions } from './source.js';

/** The call that an evidence function is asked about. */
export interface EvidenceRequest {
  readonly callId: string;
  /** Aborts when the answer is no longer wanted. */
  readonly signal: AbortSignal;
}

/** Fetches all that the agent has recorded of a call so far. Until there is a record, it may give nothing, or throw. */
export type EvidenceFunction = (
  request: EvidenceRequest,
) => AgentLog | null | undefined | Promise<AgentLog | null | undefined>;

/** An agent on a stepped clock is in this process, and its record is at hand. */
const WAITS = { real: { quiet: 2, timeout: 15, everySec: 0.2 }, stepped: { quiet: 0.2, timeout: 2, everySec: 0.02 } };

/**
 * Sets how long an evidence function is asked for after a call. The defaults are a `quiet` of 2 and a `timeout` of 15,
 * or 0.2 and 2 on a stepped clock.
 * @example
 * const evidence = polled(({ callId }) => ({ trace: `logs/${callId}.jsonl` }), { quiet: 5, timeout: 60 });
 */
export function polled(fetchLog: EvidenceFunction, options: WaitOptions = {}): EvidenceFeed {
  checkValue('The first argument of polled()', fetchLog, FUNCTION);
  checkOptions('polled()', options, WAIT_RULES);
  return { [OPEN]: (call) => new Poller(fetchLog, call, options) };
}

interface Answer {
  readonly evidence?: CallEvidence;
  readonly isComplete?: boolean;
  readonly hasOtherCalls?: boolean;
  /** Completes "The evidence function …". */
  readonly fault?: string;
  readonly hasHung?: boolean;
  /** Why what it gave could not be read, in whole sentences. */
  readonly misreading?: string;
}

class Poller implements Tap {
  readonly #fetchLog: EvidenceFunction;
  readonly #call: OpenCall;
  readonly #waits: (typeof WAITS)['real'];
  readonly #closing = new AbortController();
  #latest: CallEvidence = {};
  #lastAnswer: Answer = {};
  #nextPollSec = 0;
  #refreshing: Promise<void> = Promise.resolve();
  #hasMistake = false;

  constructor(fetchLog: EvidenceFunction, call: OpenCall, options: WaitOptions) {
    const usual = call.isStepped ? WAITS.stepped : WAITS.real;
    const { quiet = usual.quiet, timeout = usual.timeout + Math.max(0, quiet - usual.quiet) } = options;
    this.#fetchLog = fetchLog;
    this.#call = call;
    this.#waits = { ...usual, quiet, timeout };
  }

  /** A real call cannot wait for the answer, and so gets it at a later poll. A stepped one must, to be the same each time. */
  async poll(clock: CallClock): Promise<readonly TraceSpan[]> {
    if (uptime() >= this.#nextPollSec) {
      this.#refreshing = this.#refresh(clock);
      this.#refreshing.catch(() => {
        this.#hasMistake = true;
      });
    }
    if (this.#call.isStepped || this.#hasMistake) await this.#refreshing;
    return this.#latest.trace?.spans ?? [];
  }

  async settle(clock: CallClock): Promise<void> {
    await setTimeout(1000 * this.#waits.quiet);
    await this.#refresh(clock);
  }

  findBlindSpot(): string | undefined {
    const { evidence, hasOtherCalls } = this.#lastAnswer;
    return evidence && !hasOtherCalls ? undefined : describeUnsettled(this.#lastAnswer, 'by then', FIND_CALL);
  }

  async finish(clock: CallClock): Promise<Collected> {
    const { quiet, timeout, everySec } = this.#waits;
    const deadlineSec = uptime() + timeout;
    let last: CallEvidence | undefined;
    let [text, sinceSec] = ['', 0];
    for (;;) {
      const askedSec = uptime();
      const answer = await this.#ask(clock, deadlineSec - askedSec);
      const { evidence, isComplete } = answer;
      const next = evidence ? JSON.stringify(evidence) : '';
      if (next !== text) [text, sinceSec] = [next, uptime()];
      last = evidence ?? last;
      const isStable = evidence !== undefined && Math.max(0, askedSec - sinceSec) >= quiet;
      if (evidence && (isComplete ?? (isStable && hasContent(evidence)))) return asWhole(evidence, isComplete);
      if (uptime() + everySec >= deadlineSec)
        return asPartial(last, describeUnsettled(answer, `${timeout} s after the call`));
      await setTimeout(1000 * everySec, undefined, { signal: this.#closing.signal });
    }
  }

  close(): void {
    this.#closing.abort();
  }

  /** It rejects only for an answer in the wrong form. A function that hangs is left alone until after the call. */
  async #refresh(clock: CallClock): Promise<void> {
    const { timeout, everySec } = this.#waits;
    this.#nextPollSec = Infinity;
    this.#lastAnswer = await this.#ask(clock, timeout);
    const { evidence, hasHung } = this.#lastAnswer;
    this.#latest = evidence ?? this.#latest;
    if (!hasHung) this.#nextPollSec = this.#call.isStepped ? 0 : uptime() + everySec;
  }

  async #ask(clock: CallClock, limitSec: number): Promise<Answer> {
    const [asking, answered] = [new AbortController(), new AbortController()];
    const { signal } = asking;
    // The last time of asking gets a fair chance too.
    const limitMs = 1000 * Math.max(limitSec, this.#waits.timeout / 4, 0.1);
    // A state function may hold on to the signal, so an answer must not abort it.
    const giveUp = (): unknown => answered.signal.aborted || asking.abort();
    setTimeout(limitMs, undefined, { signal: AbortSignal.any([answered.signal, this.#closing.signal]) }).then(
      giveUp,
      giveUp,
    );
    let log: Awaited<ReturnType<EvidenceFunction>>;
    try {
      log = await unlessAborted((async () => this.#fetchLog({ callId: this.#call.callId, signal }))(), signal);
    } catch (error) {
      return signal.aborted
        ? { fault: 'had not answered', hasHung: true }
        : { fault: `still threw ${describeThrown(error)}` };
    } finally {
      answered.abort();
    }
    return log === undefined || log === null ? {} : read(checkAgentLog(log), clock, this.#call);
  }
}

const describeThrown = (error: unknown): string =>
  showMasked(hideAddresses(String((error as Error | undefined)?.message ?? error)));

/** A file may be missing or half written, and be whole the next time. */
function read(log: AgentLog, clock: CallClock, call: OpenCall): Answer {
  try {
    const own = readOwnEvidence(log, clock, call);
    // This call's record may yet take the place of the last one's.
    return { ...own, isComplete: own.hasOtherCalls ? false : log.isComplete };
  } catch (error) {
    if (!(error instanceof HotatoError)) throw error;
    return { misreading: error.message };
  }
}

/** A lookup by the wrong id gives empty lists too, so those alone show nothing. */
const showsCall = ({ transcript = [], trace }: CallEvidence): boolean =>
  transcript.length + (trace?.spans.length ?? 0) > 0;

const hasContent = (evidence: CallEvidence): boolean => showsCall(evidence) || evidence.state !== undefined;

function asWhole(evidence: CallEvidence, isComplete = false): Collected {
  const { trace, ...rest } = evidence;
  if (!trace || (trace.onlyTypes && !trace.coverage)) return rest;
  if (trace.coverage === 'partial') return { ...evidence, gap: trace.gap ?? MAY_LACK_CALLS };
  if (isComplete || showsCall(evidence)) return { ...rest, trace: { ...trace, coverage: 'whole' } };
  return { ...rest, gap: `The evidence function gave no tool calls and no transcript. ${CONFIRM_EMPTY}` };
}

const MAY_LACK_CALLS = 'The record that the evidence function gave may lack some tool calls. Record each one apart.';
const CONFIRM_EMPTY = 'If it did find the call, and no tool was called, have it add "isComplete: true".';

const LIST_TOOLS = 'A plain list of { name, args, result } goes under "toolCalls".';
const FIND_CALL = 'Check that it finds the call by its "callId".';
const ONLY_THIS_CALL =
  'Have it give only the records of the call with its "callId". If it does, check the agent\'s clock and time zone.';
const WAIT_LONGER =
  'Check that it finds the call by its "callId", or wait longer with polled(yourFunction, { timeout }).';

function describeUnsettled(
  { evidence, isComplete, hasOtherCalls, fault, misreading }: Answer,
  when: string,
  usualStep = WAIT_LONGER,
): string {
  const say = (what: string, nextStep = usualStep): string => `The evidence function ${what} ${when}. ${nextStep}`;
  if (misreading) return say('still gave what could not be read', `${misreading} ${LIST_TOOLS}`);
  if (!evidence) return say(fault ?? 'still gave nothing');
  if (hasOtherCalls) return say('still gave records that are older than this call, or name another,', ONLY_THIS_CALL);
  if (isComplete === false) return say('still gave "isComplete: false"');
  return hasContent(evidence)
    ? say('was still changing its answer')
    : say('still gave only empty lists', CONFIRM_EMPTY);
}

/** The tool calls that it did give were made. Half a transcript, or an early state, could pass a check that the whole fails. */
function asPartial(last: CallEvidence | undefined, gap: string): Collected {
  return { trace: last?.trace?.spans.length ? { ...last.trace, coverage: 'partial' } : undefined, gap, stateGap: gap };
}
