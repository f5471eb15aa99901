import { clock } from '@hotato/base/clock';
import { type Choices, type PlayerControls, SPEEDS } from '../controls.js';
import { all } from './all.js';
import { changeChoices, getChoices } from './choices.js';
import { followTranscript } from './follow.js';
import { Mixer } from './mixer.js';

const STEP_SEC = 0.1;
const STEPS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

const listPlayers = (): PlayerElement[] => all<PlayerElement>('hotato-player:defined');

export class PlayerElement extends HTMLElement implements PlayerControls {
  readonly #audio = this.#find<HTMLAudioElement>('audio');
  readonly #slider = this.#find<HTMLInputElement>('input');
  readonly #speed = this.#find<HTMLSelectElement>('.speed');
  readonly #startSec = Number(this.dataset.start);
  readonly #lengthSec = Number(this.#slider.max);
  readonly #endSec = this.#startSec + this.#lengthSec;
  /** Its audio is the whole recording, a file from which Web Audio would get only silence. */
  readonly #isUncut = 'uncut' in this.dataset;
  /** The time in the call at which its audio begins. */
  readonly #zeroSec = this.#isUncut ? 0 : this.#startSec;
  readonly #mixer = this.#isUncut
    ? undefined
    : new Mixer(this.#audio, String(this.dataset.gains).split(' ').map(Number));
  #frame = 0;

  constructor() {
    super();
    const onClick = (selector: string, act: (button: HTMLButtonElement) => void): void => {
      for (const button of all<HTMLButtonElement>(selector, this)) button.addEventListener('click', () => act(button));
    };
    onClick('.play', () => this.toggle());
    onClick('.solo button', ({ value }) => this.choose({ solo: value as Choices['solo'] }));
    onClick('.loop', () => this.choose({ isLooping: !this.choices.isLooping }));
    onClick('.level', () => this.choose({ isLevelled: !this.choices.isLevelled }));
    this.#speed.addEventListener('change', () => this.choose({ speed: Number(this.#speed.value) }));
    this.#slider.addEventListener('input', () => this.seek(this.#startSec + this.#slider.valueAsNumber));
    this.#slider.addEventListener('keydown', (event) => this.#press(event));
    for (const name of ['play', 'pause', 'error']) this.#audio.addEventListener(name, () => this.#show());
    if (this.#isUncut)
      for (const name of ['timeupdate', 'ended'])
        this.#audio.addEventListener(name, () => this.#stopAtEnd(name === 'ended'));
    this.#audio.controls = false;
  }

  connectedCallback(): void {
    this.#applyChoices();
  }

  disconnectedCallback(): void {
    this.pause();
    this.#mixer?.disconnect();
  }

  get isPlaying(): boolean {
    return !this.#audio.paused && !this.#audio.error;
  }

  get timeSec(): number {
    return Math.min(this.#endSec, this.#zeroSec + this.#audio.currentTime);
  }

  get choices(): Choices {
    return getChoices();
  }

  play(): void {
    for (const other of listPlayers()) if (other !== this) other.pause();
    if (this.#isUncut && (this.timeSec < this.#startSec || this.timeSec >= this.#endSec || this.#audio.ended))
      this.seek(0);
    this.#mixer?.apply(this.choices);
    // Playing is refused when a pause comes first, which is no error.
    this.#audio.play().catch(() => this.#show());
  }

  pause(): void {
    this.#audio.pause();
  }

  toggle(): void {
    if (this.isPlaying) this.pause();
    else this.play();
  }

  seek(timeSec: number): void {
    this.#audio.currentTime = Math.max(this.#startSec, Math.min(this.#endSec, timeSec)) - this.#zeroSec;
    this.#show();
  }

  choose(changes: Partial<Choices>): void {
    changeChoices(changes);
    for (const player of listPlayers()) player.#applyChoices();
  }

  stepSpeed(direction: -1 | 1): void {
    const { speed } = this.choices;
    this.choose({ speed: SPEEDS[SPEEDS.indexOf(speed) + direction] ?? speed });
  }

  #find<Found extends Element = HTMLElement>(selector: string): Found {
    return this.querySelector(selector) as Found;
  }

  #press(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) this.seek(this.timeSec + step * (event.shiftKey ? 1 : STEP_SEC));
    else if (event.key === ' ' || event.key === 'Enter') this.toggle();
    else return;
    event.preventDefault();
  }

  /** An uncut recording would play on past the moment. */
  #stopAtEnd(isFileOver: boolean): void {
    if (!isFileOver && !(this.isPlaying && this.timeSec >= this.#endSec)) return;
    if (this.choices.isLooping) this.play();
    else this.pause();
  }

  #applyChoices(): void {
    const { solo, speed, isLooping, isLevelled } = this.choices;
    // A clip that loads goes back to the default rate.
    Object.assign(this.#audio, { defaultPlaybackRate: speed, playbackRate: speed, loop: isLooping && !this.#isUncut });
    if (this.isPlaying) this.#mixer?.apply(this.choices);
    this.#speed.value = String(speed);
    for (const button of all<HTMLButtonElement>('.solo button', this))
      button.setAttribute('aria-pressed', String(button.value === solo));
    this.#find('.loop').setAttribute('aria-pressed', String(isLooping));
    this.querySelector('.level')?.setAttribute('aria-pressed', String(isLevelled));
  }

  #show(): void {
    const { timeSec, isPlaying } = this;
    const { error } = this.#audio;
    const playedSec = timeSec - this.#startSec;
    const fault = this.#isUncut
      ? 'The recording has moved, or this browser cannot play it.'
      : 'The audio could not be played.';
    const [playhead, button] = [this.#find('.playhead'), this.#find('.play')];
    for (const end of ['x1', 'x2']) playhead.setAttribute(end, `${(100 * playedSec) / this.#lengthSec}%`);
    playhead.removeAttribute('visibility');
    this.#slider.value = String(playedSec);
    this.#find('.clock').textContent = error ? fault : clock(timeSec);
    // A screen reader would speak over the audio.
    if (!isPlaying) this.#slider.setAttribute('aria-valuetext', clock(timeSec));
    if (button.classList.contains('playing') !== isPlaying) button.textContent = isPlaying ? 'Pause' : 'Play';
    button.classList.toggle('playing', isPlaying);
    followTranscript(this.id, timeSec);
    cancelAnimationFrame(this.#frame);
    if (isPlaying) this.#frame = requestAnimationFrame(() => this.#show());
  }
}
