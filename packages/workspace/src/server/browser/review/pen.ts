import type { Decision } from '../../../store/index.js';
import { DECISION_WORDS, linkToMoment, type MomentJson, type SavedJson } from '../../review/wire.js';
import { ask, FetchFailure } from './ask.js';
import type { Alert, Desk } from './desk.js';
import { focusOnName } from './focus.js';
import { Kept } from './kept.js';

/** A change that can be undone. */
interface Step {
  readonly id: string;
  /** Such as "yield" or "note". */
  readonly name: string;
  /** For a decision, the moment's version before it and after. */
  readonly versions?: readonly [number, number];
}

const MAX_STEPS = 200;
const READ_ONLY = 'This workspace is read-only. To change it, start the server without --read-only.';
const NO_NAME = 'Give your name at the top of the page first.';

const nameDecision = (decision: Decision | null): string =>
  decision ? DECISION_WORDS[decision].name.toLowerCase() : 'reopen';

const describeStep = (name: string): string => (name === 'note' ? 'Your note' : `Your decision "${name}"`);

const describeDecision = ({ decision }: MomentJson): string => (decision ? DECISION_WORDS[decision].done : 'Reopened');

const describeConflict = ({ decision, reviewer }: MomentJson): string =>
  decision ? `${reviewer} got there first, and chose ${nameDecision(decision)}.` : 'Someone has reopened it meanwhile.';

/** All that a reviewer changes. The desk moves on only once the server has said that a change is saved. */
export class Pen {
  readonly #desk: Desk;
  readonly #steps: Kept<readonly Step[]>;
  readonly #drafts: Kept<Readonly<Record<string, string | undefined>>>;

  constructor(desk: Desk) {
    const { workspace, reviewer } = desk.start;
    this.#desk = desk;
    this.#steps = new Kept<readonly Step[]>(() => sessionStorage, `steps ${workspace} ${reviewer}`, []);
    this.#drafts = new Kept(() => sessionStorage, `drafts ${workspace}`, {});
  }

  get lastStep(): Step | undefined {
    return this.#steps.value.at(-1);
  }

  /** The note that has been typed for the moment on show, and not saved. */
  get draft(): string {
    return this.#drafts.value[this.#desk.moment?.id ?? ''] ?? '';
  }

  keepDraft(id: string, text: string): void {
    this.#drafts.value = { ...this.#drafts.value, [id]: text || undefined };
  }

  /** Null reopens the moment. A note that has been typed for it is saved first, or it would be left behind unseen. */
  async decide(decision: Decision | null): Promise<void> {
    const desk = this.#desk;
    const { moment } = desk;
    if (!moment || !desk.isSteady || (decision === null && moment.decision === null)) return;
    if (decision && !moment.choices.includes(decision)) {
      const fitting = moment.choices.map((each) => `${DECISION_WORDS[each].name} (${DECISION_WORDS[each].key})`);
      const text = `${DECISION_WORDS[decision].name} does not fit this moment. Choose from ${fitting.join(', ')}.`;
      return desk.set({ problem: { text } });
    }
    if ((desk.state.isNoting || this.draft) && !(await this.saveNote())) return;
    const { id, version } = moment;
    const name = nameDecision(decision);
    let saved = await this.#send(id, 'decision', { decision, version });
    if (saved instanceof FetchFailure && this.#isOwnChange(saved, version, decision))
      saved = await this.#send(id, 'decision', { decision, version: version + 1 });
    if (saved instanceof FetchFailure)
      return this.#report(`${describeStep(name)} was not saved.`, saved, () => this.decide(decision));
    if (saved.version !== version) this.#remember({ id, name, versions: [version, saved.version] });
    desk.set({ news: `${describeDecision(saved)}. ${desk.state.counts.open.toLocaleString('en')} left to review.` });
    if (decision && !desk.state.isNoting) await desk.advance();
  }

  /** Says whether nothing is left unsaved. */
  async saveNote(): Promise<boolean> {
    const [desk, typed] = [this.#desk, this.draft];
    const note = typed.trim();
    const { moment } = desk;
    if (!moment || desk.state.isSaving) return false;
    desk.stay();
    const outcome = note && (await this.#send(moment.id, 'note', { note }));
    if (outcome instanceof FetchFailure) {
      this.#report('Your note was not saved, and is kept here.', outcome, () => this.saveNote());
      return false;
    }
    if (note) this.#remember({ id: moment.id, name: 'note' });
    // More may have been typed while a slow server was saving it.
    const now = this.#drafts.value[moment.id] ?? '';
    const rest = now.startsWith(typed) ? now.slice(typed.length) : now;
    this.keepDraft(moment.id, rest);
    desk.set({ isNoting: rest !== '', ...(note && { news: 'Note saved.' }) });
    return rest === '';
  }

  /** Takes back the last change made in this tab, and shows its moment. */
  async undo(): Promise<void> {
    const [desk, step] = [this.#desk, this.lastStep];
    if (desk.state.isSaving) return;
    if (!step) return desk.set({ news: 'There is nothing to undo.' });
    const { id, name, versions } = step;
    const outcome = await this.#send(id, 'undo', versions ? { version: versions[1] } : { what: 'note' });
    const earlier = this.#steps.value.slice(0, -1);
    if (outcome instanceof FetchFailure) {
      const isHopeless = outcome.isFinal || outcome.moment;
      if (isHopeless) this.#steps.value = earlier;
      return this.#report(`${describeStep(name)} was not undone.`, outcome, isHopeless ? undefined : () => this.undo());
    }
    // The decision that stands again has a new version.
    this.#steps.value = earlier.map((each) =>
      each.id === id && each.versions && each.versions[1] === versions?.[0]
        ? { ...each, versions: [each.versions[0], outcome.version] }
        : each,
    );
    if (desk.queue.indexOf(id) < 0) desk.queue.moments.splice(desk.index, 0, outcome);
    desk.set({
      news: `${describeStep(name)} is undone. ${desk.state.counts.open.toLocaleString('en')} left to review.`,
    });
    if (desk.moment?.id !== id || desk.state.isMoving) await desk.open(id);
  }

  async #send(id: string, route: string, body: object): Promise<MomentJson | FetchFailure> {
    const desk = this.#desk;
    if (desk.start.isReadOnly) return new FetchFailure(READ_ONLY);
    if (desk.start.reviewer === null) {
      focusOnName();
      return new FetchFailure(NO_NAME);
    }
    desk.set({ isSaving: true, news: '' });
    try {
      const { moment, notes, counts } = await ask<SavedJson>(`${linkToMoment(id)}/${route}?${desk.start.query}`, body);
      desk.queue.update(moment, notes);
      desk.set({ counts, problem: null });
      return moment;
    } catch (error) {
      if (!(error instanceof FetchFailure)) throw error;
      if (error.moment) desk.queue.update(error.moment);
      return error;
    } finally {
      desk.set({ isSaving: false });
    }
  }

  /** A save whose answer was lost meets itself when it is tried again. */
  #isOwnChange({ moment }: FetchFailure, version: number, decision: Decision | null): boolean {
    return (
      moment?.reviewer === this.#desk.start.reviewer && moment.decision === decision && moment.version === version + 1
    );
  }

  #remember(step: Step): void {
    this.#steps.value = [...this.#steps.value, step].slice(-MAX_STEPS);
  }

  #report(what: string, { message, moment, isFinal }: FetchFailure, act?: () => unknown): void {
    const name = moment ? 'Use mine instead' : 'Try again';
    const why = moment ? describeConflict(moment) : message;
    const { isReadOnly, reviewer } = this.#desk.start;
    const problem: Alert = {
      text: `${what} ${why}`,
      remedy: act && !isFinal && !isReadOnly && reviewer !== null ? { name, act } : undefined,
    };
    // A second press of the same key must not overrule a colleague unseen.
    if (moment) this.#desk.settle();
    this.#desk.set({ problem });
  }
}
