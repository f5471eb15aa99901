import { join } from 'node:path';
import { HotatoError } from '@hotato/base';
import type { Fixture, Result } from '@hotato/core';
import { describeReason, type Finding, fromResult, named } from '@hotato/findings';
import { checkTransport, inParallel, replayAll, type Transport, toFileName } from '@hotato/live';
import type { CallBudget } from './call-budget.js';
import { listDistinctIds } from './fixtures.js';
import type { TunableAgent, TuneOptions } from './options.js';
import { Belief, type Beliefs, failsAny, passesAll } from './search/belief.js';
import type { Grid, Point } from './search/grid.js';
import { findUnsettled } from './search/margin.js';
import type { Question } from './search/questions.js';
import type { Examiner } from './search/search.js';
import { describeSettings } from './summary.js';
import type { TrialResult, TunedSettings } from './tuned.js';

/** What came of one question. */
export interface Answer extends Question {
  readonly result: TrialResult;
  readonly finding: Finding;
}

/** Answers a search's questions by replaying fixtures to the agent. */
export class ReplayExaminer implements Examiner {
  readonly concurrency: number;
  readonly ids: readonly string[];
  readonly answers: Answer[] = [];
  beliefs: Beliefs;
  /** How many fresh repetitions the last choice to be confirmed was given. */
  confirmations = 0;
  readonly #grid: Grid;
  readonly #agent: TunableAgent<TunedSettings>;
  readonly #options: TuneOptions;
  readonly #budget: CallBudget;
  #settled = 0;
  #fallen = 0;
  #last: { readonly point: Point; readonly transport: Promise<Transport> } | undefined;

  constructor(grid: Grid, agent: TunableAgent<TunedSettings>, options: TuneOptions, budget: CallBudget) {
    this.#grid = grid;
    this.#agent = agent;
    this.#options = options;
    this.#budget = budget;
    this.concurrency = options.concurrency ?? 1;
    this.ids = listDistinctIds(options.fixtures);
    this.beliefs = options.fixtures.map(({ label }) => new Belief(grid, label.expect));
  }

  get isShortOfCalls(): boolean {
    const { exhaustive, repetitions = 1 } = this.#options;
    const forExtraRounds = (this.#rounds - 1) * this.#budget.confirmations * this.ids.length;
    return !exhaustive && !this.#budget.leavesEnoughAfter(this.concurrency * repetitions + forExtraRounds);
  }

  /** If an agent fails at random, some choice will pass a few repetitions by luck. So each sign of chance adds a round. */
  get #rounds(): number {
    return 1 + this.#fallen + Number(this.beliefs.some(({ isContradicted }) => isContradicted));
  }

  async ask(questions: readonly Question[]): Promise<void> {
    await inParallel(questions, this.concurrency, ({ point, fixture }) => this.#replay(point, [fixture], 0));
    // Here, since the work could hold up a call in real time.
    this.#settled = this.#grid.points.length - findUnsettled(this.#grid, this.beliefs).all.length;
  }

  async confirm(point: Point): Promise<void> {
    const rounds = this.#rounds;
    this.confirmations = rounds * this.#budget.confirmations;
    for (let round = 1; round <= rounds && passesAll(this.beliefs, point); round++)
      await this.#replay(point, [...this.ids.keys()], round);
    if (failsAny(this.beliefs, point)) this.#fallen++;
  }

  /** The function is called again whenever the settings change, so it may set them on an agent that all calls share. */
  #reach(point: Point): Promise<Transport> {
    const create = async (): Promise<Transport> => {
      const transport = await this.#nameChoiceOnError(point, () => this.#agent(this.#grid.toSettings(point)));
      checkTransport('tune()', transport);
      this.#budget.admit(transport);
      return transport;
    };
    if (this.#last?.point !== point) this.#last = { point, transport: create() };
    return this.#last.transport;
  }

  async #nameChoiceOnError<T>(point: Point, work: () => T | Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof HotatoError)) throw error;
      throw new HotatoError(error.code, `With ${describeSettings(this.#grid.toSettings(point))}: ${error.message}`);
    }
  }

  /** Round 0 is the search, and the later ones confirm. */
  async #replay(point: Point, indexes: readonly number[], round: number): Promise<void> {
    const isConfirmation = round > 0;
    const { fixtures, seed = 0, repetitions: searched = 1, recordings } = this.#options;
    const { after, turn, conditions, timeout, greeting, evidence, passRate } = this.#options;
    const repetitions = isConfirmation ? this.#budget.confirmations : searched;
    const described = describeSettings(this.#grid.toSettings(point));
    const stage = isConfirmation ? `confirmation-${round}` : `${(indexes[0] as number) + 1}`;
    const transport = await this.#reach(point);
    const results = await this.#nameChoiceOnError(point, () =>
      replayAll(
        indexes.map((index) => fixtures[index] as Fixture),
        {
          ...{ after, turn, conditions, timeout, greeting, evidence, passRate, repetitions, transport },
          seed: isConfirmation ? seed + searched + (round - 1) * repetitions : seed,
          concurrency: isConfirmation ? this.concurrency : 1,
          recordings: recordings && join(recordings, toFileName(`${point + 1}-${described}`), stage),
          beforeCall: () => this.#countCall(),
        },
      ),
    );
    this.#budget.countTakes(indexes.length * repetitions);
    for (const [at, fixture] of indexes.entries())
      this.#record({ point, fixture }, results[at] as Result, isConfirmation);
  }

  #countCall(): void {
    this.#budget.spendCall();
    const [{ placed, limit }, choices] = [this.#budget, this.#grid.points.length];
    this.#options.onProgress?.({ calls: placed, maxCalls: limit, settled: this.#settled, choices });
  }

  #record({ point, fixture }: Question, replayed: Result, isConfirmation: boolean): void {
    const [id, variant] = [this.ids[fixture] as string, describeSettings(this.#grid.toSettings(point))];
    const subject = { source: 'fixture', name: `live:fixture:${id}`, id, title: replayed.title, variant } as const;
    const finding = named(subject, fromResult(replayed));
    const result = toTrialResult(finding, replayed, isConfirmation);
    this.answers.push({ point, fixture, result, finding });
    this.beliefs = this.beliefs.with(fixture, (this.beliefs[fixture] as Belief).with({ point, ...result }));
  }
}

function toTrialResult(finding: Finding, { score, replayed }: Result, isConfirmation: boolean): TrialResult {
  const moment = score.status === 'not-scorable' ? undefined : score.moment;
  const deciding = replayed?.takes[replayed.summary.deciding];
  return {
    id: finding.subject.id,
    status: finding.status,
    faults: moment?.faults ?? [],
    reason: finding.reasons.map(describeReason).join(' '),
    seconds: deciding?.seconds ?? null,
    slackSec: score.label.expect === 'hold' ? null : (moment?.marginSec ?? null),
    recording: deciding?.recording ?? null,
    isConfirmation,
  };
}
