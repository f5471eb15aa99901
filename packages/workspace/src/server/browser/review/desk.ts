import type { PlayerControls } from '@hotato/report/html';
import { linkToMoment, type MomentJson, type Start, type StatusCounts } from '../../review/wire.js';
import { FetchFailure } from './ask.js';
import { Kept } from './kept.js';
import { loadAudio, Queue } from './queue.js';

/** Nobody judges a moment this soon after it appears, so a key that comes sooner was meant for the one before. */
const SETTLE_MS = 400;

export interface Alert {
  readonly text: string;
  readonly remedy?: { readonly name: string; act(): void };
}

interface DeskState {
  /** The moment on show, or null at the end of the list. */
  readonly shown: { readonly id: string; readonly card: HTMLElement } | null;
  readonly counts: StatusCounts;
  readonly isMoving: boolean;
  readonly isSaving: boolean;
  readonly isSettling: boolean;
  readonly isNoting: boolean;
  readonly isShowingKeys: boolean;
  /** What was last done. A screen reader says it. */
  readonly news: string;
  readonly problem: Alert | null;
}

type Find = () => Promise<MomentJson | undefined>;

/** Which moment is on show, and the ways to another. It changes nothing on the server. */
export class Desk {
  readonly start: Start;
  readonly queue: Queue;
  readonly settings = new Kept(() => localStorage, 'settings', { playsOnArrival: true, hasKeys: true });
  state: DeskState;
  readonly #draw: () => void;
  /** Counts the moves, so that a slow one gives way to a later one. */
  #moves = 0;
  #settling?: ReturnType<typeof setTimeout>;

  constructor(start: Start, card: HTMLElement | null, draw: () => void) {
    this.start = start;
    this.queue = new Queue(start, card);
    this.#draw = draw;
    const id = start.moments[0]?.id;
    this.state = {
      shown: id && card ? { id, card } : null,
      counts: start.counts,
      isMoving: false,
      isSaving: false,
      isSettling: false,
      isNoting: false,
      isShowingKeys: false,
      news: '',
      problem: null,
    };
  }

  get index(): number {
    return this.state.shown ? this.queue.indexOf(this.state.shown.id) : this.queue.moments.length;
  }

  get moment(): MomentJson | undefined {
    return this.state.shown ? this.queue.moments[this.index] : undefined;
  }

  get player(): PlayerControls | undefined {
    return this.state.shown?.card.querySelector<PlayerControls>('hotato-player') ?? undefined;
  }

  /** Whether a decision now would be about what the reviewer sees. */
  get isSteady(): boolean {
    return !(this.state.isMoving || this.state.isSaving || this.state.isSettling);
  }

  set(changes: Partial<DeskState> = {}): void {
    this.state = { ...this.state, ...changes };
    this.#draw();
  }

  toggleSetting(name: keyof Desk['settings']['value']): void {
    this.settings.value = { ...this.settings.value, [name]: !this.settings.value[name] };
    this.set();
  }

  settle(): void {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.set({ isSettling: false }), SETTLE_MS);
    this.set({ isSettling: true });
  }

  prepare(): void {
    if (this.state.shown) loadAudio(this.state.shown.card);
    void this.queue.prepareAfter(this.index).then(() => this.set());
  }

  /** Gives up a move that is under way. */
  stay(): void {
    this.#moves++;
    this.set({ isMoving: false });
  }

  /** It stays, or the rest of the note would be typed as keys for the next moment. */
  openNote(): void {
    if (!this.moment) return;
    this.stay();
    this.set({ isNoting: true });
  }

  async showMore(): Promise<void> {
    try {
      await this.queue.loadMore();
      this.set({ problem: null });
    } catch (error) {
      this.set({ problem: { text: `No more could be loaded. ${(error as FetchFailure).message}` } });
    }
  }

  step(by: -1 | 1): void {
    const target = this.index + by;
    if (this.state.isSaving || target < 0 || target > this.queue.moments.length) return;
    void this.#move(() => this.#findFrom(target, by, () => true));
  }

  open(id: string): Promise<void> {
    return this.#move(async () => this.queue.moments[this.queue.indexOf(id)]);
  }

  /** In the list to review, it passes over what has been decided meanwhile. */
  advance(): Promise<void> {
    const isWanted = ({ status }: MomentJson): boolean => this.start.status !== 'open' || status === 'open';
    return this.#move(() => this.#findFrom(this.index + 1, 1, isWanted));
  }

  async #findFrom(first: number, by: -1 | 1, isWanted: (moment: MomentJson) => boolean): ReturnType<Find> {
    for (let index = first; index >= 0; index += by) {
      const listed = await this.queue.reach(index);
      if (!listed) return undefined;
      if (!isWanted(listed) || !(await this.queue.loadCard(listed.id).catch(passOverDeleted))) continue;
      const moment = this.queue.moments[index] as MomentJson;
      if (isWanted(moment)) return moment;
    }
    return this.moment;
  }

  async #move(find: Find): Promise<void> {
    const move = ++this.#moves;
    this.set({ isMoving: true });
    try {
      const id = (await find())?.id;
      const shown = id === undefined ? null : { id, card: await this.queue.loadCard(id) };
      if (move === this.#moves) this.#arrive(shown);
    } catch (error) {
      if (!(error instanceof FetchFailure)) throw error;
      const remedy = { name: 'Try again', act: () => this.#move(find) };
      const problem = { text: `The moment could not be loaded. ${error.message}`, remedy };
      if (move === this.#moves) this.set({ isMoving: false, problem });
    }
  }

  #arrive(shown: DeskState['shown']): void {
    this.settle();
    this.set({ shown, isMoving: false, isNoting: false, problem: null });
    const { query } = this.start;
    const address = `${shown ? linkToMoment(shown.id) : '/review'}${query && `?${query}`}`;
    history.replaceState(null, '', address);
    // Giving a name loads the page again, which must show the moment that has just been heard.
    for (const field of Array.from(document.querySelectorAll<HTMLInputElement>('input[name="next"]')))
      field.value = address;
    this.prepare();
    if (this.settings.value.playsOnArrival) this.player?.play();
  }
}

/** Its call may have been deleted since the list was made. */
function passOverDeleted(error: unknown): undefined {
  if (!(error instanceof FetchFailure && error.status === 404)) throw error;
}
