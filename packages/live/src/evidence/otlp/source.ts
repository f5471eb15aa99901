import { setTimeout } from 'node:timers/promises';
import { checkOptions, HotatoError, wholeNumberBetween } from '@hotato/base';
import { type CallClock, readExportedSpans } from '@hotato/conversation';
import type { Trace, TraceSpan } from '@hotato/core';
import { uptime } from '../../clock.js';
import { AFTERMATH_SEC, type OpenCall } from '../open-calls.js';
import { type Collected, type EvidenceFeed, OPEN, type Tap, WAIT_RULES, type WaitOptions } from '../source.js';
import { GAPS } from './gaps.js';
import { type ReceivedSpan, type Receiver, receiverOn, type Subscription } from './receiver.js';
import { type Claims, sortSpans, surveyTrace, type TraceSurvey } from './survey.js';

/** Where `otlp` listens, and how long it waits for late spans. The default `quiet` is 8, and the `timeout` 12 more. */
export interface OtlpOptions extends WaitOptions {
  /** On 127.0.0.1. The default is 4318, to which OpenTelemetry's HTTP exporters send unless they are told otherwise. */
  readonly port?: number;
}

/** How long OpenTelemetry's BatchSpanProcessor holds a span, unless it is told otherwise. */
const BATCH_DELAY_SEC = 5;
const PATIENCE_SEC = 12;
/** An exporter whose spans all come this soon sends each as it ends. */
const PROMPT_SEC = 0.5;
const LOOK_EVERY_MS = 25;

/**
 * Receives the agent's OpenTelemetry spans over HTTP, as JSON or protobuf, and joins those of each call to it.
 * @example
 * const call = await callAgent(agent, { script: [say('opening-hours')], evidence: otlp({ port: 4318 }) });
 */
export function otlp(options: OtlpOptions = {}): EvidenceFeed {
  checkOptions('otlp()', options, { ...WAIT_RULES, port: wholeNumberBetween(1, 65_535) });
  const { port = 4318, quiet = BATCH_DELAY_SEC + AFTERMATH_SEC, timeout = quiet + PATIENCE_SEC } = options;
  return {
    async [OPEN](call) {
      const receiver = receiverOn(port);
      return new OtlpTap(call, receiver, await receiver.join(), { port, quiet, timeout });
    },
  };
}

class OtlpTap implements Tap {
  readonly isDelayed = true;
  readonly #call: OpenCall;
  readonly #receiver: Receiver;
  readonly #member: Subscription;
  readonly #options: Required<OtlpOptions>;
  readonly #closing = new AbortController();
  #sorted?: { readonly version: number; readonly claims: Claims; polled?: readonly TraceSpan[] };

  constructor(call: OpenCall, receiver: Receiver, member: Subscription, options: Required<OtlpOptions>) {
    this.#call = call;
    this.#receiver = receiver;
    this.#member = member;
    this.#options = options;
  }

  /** It guides the caller and decides no check, so it takes the spans that are only likely to be the call's too. */
  async poll(clock: CallClock): Promise<readonly TraceSpan[]> {
    const sorted = this.#sort();
    const { marked, timed, likely } = sorted.claims;
    sorted.polled ??= read([...marked, ...timed, ...likely], clock).trace?.spans ?? [];
    return sorted.polled;
  }

  /** A batch holds all that had ended, so the next one to come is enough. */
  async settle(): Promise<void> {
    const fromSec = uptime();
    for (let waitedSec = 0; waitedSec < this.#options.quiet; waitedSec = uptime() - fromSec) {
      await this.#pause();
      const { marked, timed, likely } = this.#sort().claims;
      const spans = [...marked, ...timed, ...likely];
      const hasCome = isPrompt(spans) || spans.some(({ arrivedSec }) => arrivedSec >= fromSec);
      if (hasCome && waitedSec >= PROMPT_SEC) return;
    }
  }

  findBlindSpot(): string | undefined {
    const { claims } = this.#sort();
    if (this.#member.loss) return GAPS.lost(this.#member.loss);
    if ([...claims.unlikely, ...claims.unsure].some(({ isAction }) => isAction)) return GAPS.unclaimed;
    return Object.values(claims).flat().length === 0 ? GAPS.nothing(this.#options.port) : undefined;
  }

  async finish(clock: CallClock, lengthSec: number): Promise<Collected> {
    const [endedSec, ending] = [uptime(), { clock, lengthSec, endedMs: Date.now() }];
    for (; ; await this.#pause()) {
      const { claims } = this.#sort();
      const survey = surveyTrace(claims, ending);
      const isQuiet = uptime() >= findQuietTime(survey, endedSec, this.#options.quiet);
      const isSettled = isQuiet && (survey.isAmbiguous || !survey.lacksParent);
      if (!isSettled && uptime() < endedSec + this.#options.timeout) continue;
      const { trace, fault } = read(survey.own, clock);
      const gap = fault ?? this.#findGap(claims, survey, isQuiet, trace);
      return { trace: trace && { ...trace, coverage: gap ? 'partial' : 'whole' }, gap };
    }
  }

  close(): Promise<void> {
    this.#closing.abort();
    return this.#receiver.leave(this.#member);
  }

  #findGap(claims: Claims, survey: TraceSurvey, isQuiet: boolean, trace: Trace | undefined): string | undefined {
    const [{ loss }, { port, timeout }] = [this.#member, this.#options];
    if (loss) return GAPS.lost(loss);
    if (survey.isAmbiguous) return GAPS.ambiguous;
    if (survey.lacksParent)
      return claims.marked.length + claims.likely.length > 0 || trace ? GAPS.open(timeout) : GAPS.ambiguous;
    if (!trace) return claims.foreign.length > 0 ? GAPS.foreign : GAPS.nothing(port);
    if (!isQuiet) return GAPS.restless(timeout);
    if (trace.coverage === 'partial') return GAPS.implied;
    if (survey.hasRoot || survey.own.some(({ isAction }) => isAction)) return undefined;
    const showsWork = claims.marked.length > 0 && trace.spans.some(({ type }) => type !== 'http_exchange');
    return showsWork ? undefined : GAPS.chores;
  }

  #sort(): { readonly claims: Claims; polled?: readonly TraceSpan[] } {
    // A call that begins later casts doubt on the spans that came before it too.
    const version = 2 * this.#receiver.version + Number(this.#call.hasCompany);
    if (this.#sorted?.version !== version)
      this.#sorted = { version, claims: sortSpans(this.#receiver, this.#call, this.#member.joinedSec) };
    return this.#sorted;
  }

  #pause(): Promise<void> {
    return setTimeout(LOOK_EVERY_MS, undefined, { signal: this.#closing.signal });
  }
}

const isPrompt = (spans: readonly ReceivedSpan[]): boolean =>
  spans.length > 0 && spans.every(({ lagSec }) => lagSec < PROMPT_SEC);

/**
 * A span is exported only when it ends, and a tool may outlive the call's own span. So even a trace that looks whole is
 * given time for such a tool to end, and then for the exporter to send it.
 */
function findQuietTime({ signs, hasRoot }: TraceSurvey, endedSec: number, quietSec: number): number {
  const lastWorkSec = signs.reduce((last, { arrivedSec, lagSec }) => Math.max(last, arrivedSec - lagSec), endedSec);
  const neededSec = Math.min(quietSec, AFTERMATH_SEC) + signs.reduce((most, { lagSec }) => Math.max(most, lagSec), 0);
  // A batch that is flushed at the hang-up comes promptly too, and says nothing of the next.
  const sendsAtOnce = isPrompt(signs) && signs.some(({ arrivedSec }) => arrivedSec < endedSec - PROMPT_SEC);
  return lastWorkSec + (hasRoot && sendsAtOnce ? neededSec : Math.max(quietSec, neededSec));
}

function read(spans: readonly ReceivedSpan[], clock: CallClock): { trace?: Trace; fault?: string } {
  const contents = spans.flatMap(({ content }) => content ?? []);
  try {
    return contents.length > 0 ? { trace: readExportedSpans(contents, clock) } : {};
  } catch (error) {
    if (error instanceof HotatoError) return { fault: GAPS.unreadable(error.message) };
    throw error;
  }
}
