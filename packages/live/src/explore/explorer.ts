import { HotatoError } from '@hotato/base';
import { inParallel } from '../in-parallel.js';
import { toLiveCall } from '../live-call.js';
import { placeAgain } from '../replay/moment.js';
import { Board } from './board.js';
import { type CallPlan, toMoves, toSettings } from './call-plan.js';
import type { ExploreProgress } from './exploration.js';
import { judgeProbes, type Try } from './judge.js';
import type { CallerLine, Kit } from './kit.js';
import { countPoints, listSpots, type Probe } from './probe.js';
import { copyTools, type ReplyShape } from './reply.js';
import { type Survey, survey } from './survey.js';
import { listUntouched } from './untouched.js';

type Stage = ExploreProgress['stage'];

interface Played {
  readonly tries: readonly Try[];
  readonly heard: ReadonlyMap<number, ReplyShape>;
}

/** The one place from which an exploration's calls are placed, so that each counts against its budget. */
export class Explorer {
  readonly kit: Kit;
  readonly survey: Survey;
  readonly board: Board;
  /** The first call, which made the survey, is among them. */
  calls = 1;
  /** Set once the agent could not be reached. No call is placed after that. */
  outage: HotatoError | undefined;
  /** Why each call that could not be completed went wrong. */
  readonly errors: string[] = [];
  /** By turn, the fewest stretches of speech in a reply that was left alone after the first call. */
  readonly fewestStretches = new Map<number, number>();
  #reported = 0;

  constructor(kit: Kit, first: Survey) {
    this.kit = kit;
    this.survey = first;
    this.board = new Board(listSpots(kit, first), kit.settings.seed, (spot) => countPoints(first, spot));
    this.#report('survey');
  }

  get callsLeft(): number {
    return this.outage ? 0 : this.kit.budget - this.calls;
  }

  /** Places the calls, and records them in the order of their plans, however they overlapped. */
  async sweep(plans: readonly CallPlan[]): Promise<void> {
    const waiting = new Map<number, Played>();
    const lessons: Played['heard'][] = [];
    await inParallel([...plans.entries()], this.kit.options.concurrency ?? 1, async ([index, plan]) => {
      waiting.set(index, await this.#play(plan));
      for (let next = waiting.get(lessons.length); next; next = waiting.get(lessons.length)) {
        waiting.delete(lessons.length);
        for (const tried of next.tries) this.board.record(tried);
        lessons.push(next.heard);
      }
      this.#report('search');
    });
    // Only now, since the calls that were still to be placed would otherwise depend on the concurrency.
    for (const [turn, reply] of lessons.flatMap((heard) => [...heard])) this.learn(turn, reply);
  }

  /** Plays one probe in a call of its own, unless there is no call left. It is not recorded on the board. */
  async tryAlone(plan: CallPlan, stage: Stage): Promise<Try | undefined> {
    if (this.callsLeft === 0) return undefined;
    const { tries } = await this.#play(plan);
    this.#report(stage);
    return tries[0];
  }

  /** The agent's last reply in a call with only these turns of the script, unless there is no call left or it breaks. */
  async hearAfter(leadIn: readonly number[], stage: Stage): Promise<ReplyShape | undefined> {
    if (this.callsLeft === 0) return undefined;
    const questions = leadIn.map((turn) => this.kit.questions[turn - 1] as CallerLine);
    const heard = await this.#place(() => survey(this.kit, questions));
    this.#report(stage);
    return heard instanceof HotatoError ? undefined : heard.replies.at(-1)?.[0];
  }

  /** Notes a reply that was left alone. */
  learn(turn: number, heard: ReplyShape): void {
    const known = this.survey.replies[turn] as ReplyShape[];
    const reply = known[0] && copyTools(known[0], heard);
    if (reply) known.push(reply);
    this.fewestStretches.set(turn, Math.min(heard.length, this.fewestStretches.get(turn) ?? Infinity));
  }

  async #play(plan: CallPlan): Promise<Played> {
    const [{ kit, survey }, { probes }] = [this, plan];
    const last = probes.at(-1) as Probe;
    const source = last.expect === 'respond' ? kit.options.evidence : undefined;
    const placed = await this.#place(() =>
      placeAgain(kit.transport, toMoves(kit, survey, plan), toSettings(kit, survey, plan), source),
    );
    if (placed instanceof HotatoError) {
      for (const probe of probes.length > 1 ? probes : []) this.board.find(probe).isAlone = true;
      const outcome = { status: 'inconclusive', reason: placed.message, isBroken: true } as const;
      return { tries: probes.length > 1 ? [] : [{ probe: last, plan, outcome }], heard: new Map() };
    }
    const { record, evidence, settings } = placed;
    const call = toLiveCall(kit.transport, record, { ...settings, stack: kit.stack }, evidence);
    const tries = judgeProbes(kit, plan, call, record);
    const final = tries.at(-1) as Try;
    const hasHungUp = record.unplayedSec === undefined;
    const isUnexplained = hasHungUp && final.outcome.status === 'inconclusive';
    if (isUnexplained && probes.length > 1) this.board.find(final.probe).isAlone = true;
    return { tries, heard: listUntouched(record, final) };
  }

  /** A call that goes wrong costs only itself. */
  async #place<Result>(call: () => Promise<Result>): Promise<Result | HotatoError> {
    if (this.outage) return this.outage;
    this.calls++;
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof HotatoError && ['call_failed', 'backend_unavailable'].includes(error.code))) throw error;
      if (error.code === 'backend_unavailable') this.outage = error;
      this.errors.push(error.message);
      return error;
    }
  }

  #report(stage: Stage): void {
    const { cells } = this.board;
    this.#reported = Math.min(this.calls, this.#reported + 1);
    this.kit.options.onProgress?.({
      ...{ stage, calls: this.#reported, budget: this.kit.budget, cells: cells.length },
      covered: cells.filter(({ hasVerdict }) => hasVerdict).length,
      failed: cells.filter(({ status }) => status === 'fail').length,
    });
  }
}
