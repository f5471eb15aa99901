import { percentile } from '@hotato/base';
import { uptime } from '../clock.js';
import { LINE_FRAMES_PER_SEC, Tape } from '../samples.js';
import type { Transport } from '../transport.js';
import type { AgentEars, AgentEnd } from './peer.js';
import { type Behaviour, referenceAgent } from './reference-agent.js';

/** A-law has no zero. */
const SILENCE = 16;
/** A piece that was held up says too late a time, and silence that a stack adds as it closes too early a one. */
const PROMPT_RANK = 10;

/** The agent of one call, which keeps its own account of what reached it and of what it did. Times are seconds on its own clock. */
export class Witness implements AgentEars {
  readonly end: AgentEnd;
  readonly heard = new Tape();
  readonly keys: string[] = [];
  /** When each mark came back. */
  readonly marks = new Map<string, number>();
  /** How many samples it has heard. */
  position = 0;
  readonly #transport: Transport;
  readonly #listen: (frame: Int16Array) => void;
  readonly #plans: { readonly atSec: number; act(): void }[] = [];
  readonly #frame: number[] = [];
  /** When the caller's first sample was spoken, going by the arrival of each piece. */
  readonly #origins: number[] = [];
  #firstSound: number | undefined;
  #soundsUntilSec = 0;
  #stoppedSec = NaN;

  constructor(end: AgentEnd, transport: Transport, agent: ReturnType<typeof referenceAgent>) {
    this.end = end;
    this.#transport = transport;
    this.#listen = agent({ play: (samples) => this.play(samples), clear: () => this.#clear() });
  }

  get now(): number {
    return this.#transport.isStepped ? this.heardSec : uptime();
  }

  /** From the caller's first sound to its own stop, on a line with no delay. */
  get secondsToYield(): number {
    const originSec = percentile(this.#origins, PROMPT_RANK) ?? NaN;
    return this.#stoppedSec - (originSec + (this.#firstSound ?? NaN) / this.#transport.sampleRate);
  }

  get heardSec(): number {
    return this.position / this.#transport.sampleRate;
  }

  /** Acts once it has heard this much more of the caller's audio. */
  after(seconds: number, act: () => void): void {
    this.#plans.push({ atSec: this.heardSec + seconds, act });
  }

  play(samples: Int16Array): void {
    this.#soundsUntilSec = Math.max(this.#soundsUntilSec, this.now) + samples.length / this.#transport.sampleRate;
    this.end.play(samples);
  }

  hear(samples: Int16Array): void {
    const sound = samples.findIndex((sample) => Math.abs(sample) > SILENCE);
    if (sound >= 0) this.#firstSound ??= this.position + sound;
    this.heard.write(samples, this.position);
    this.position += samples.length;
    this.#origins.push(this.now - this.heardSec);
    const size = this.#transport.sampleRate / LINE_FRAMES_PER_SEC;
    for (const sample of samples) {
      if (this.#frame.push(sample) === size) this.#listen(Int16Array.from(this.#frame.splice(0)));
    }
    while (this.#plans[0] && this.#plans[0].atSec <= this.heardSec) this.#plans.shift()?.act();
  }

  press(key: string): void {
    this.keys.push(key);
  }

  reachMark(name: string): void {
    this.marks.set(name, this.now);
  }

  #clear(): void {
    const { hasClear } = this.#transport;
    if (hasClear) this.#soundsUntilSec = Math.min(this.#soundsUntilSec, this.now);
    this.#stoppedSec = this.#soundsUntilSec;
    if (hasClear) this.end.clear?.();
  }
}

/** Makes the agent's audio now, since doing so as a call begins would hold up the calls that are open. */
export function prepareWitness(transport: Transport, behaviour?: Behaviour): (end: AgentEnd) => Witness {
  const agent = referenceAgent({ isPaced: !transport.hasClear, ...behaviour }, transport.sampleRate);
  return (end) => new Witness(end, transport, agent);
}
