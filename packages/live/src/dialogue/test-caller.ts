import { checkOptions, checkValue, HotatoError, numberBetween, TEXT } from '@hotato/base';
import type { Move } from '../moves.js';
import * as steps from '../script/steps.js';
import {
  type Clip,
  type CutInOptions,
  type HesitateOptions,
  type NoiseOptions,
  PHRASE,
  type Step,
} from '../script/steps.js';
import type { Dialogue, Reply } from './dialogue.js';
import { watchForLoop } from './loop-watch.js';

/** How long the caller waits on a silent agent. */
export interface PatienceOptions {
  /** Seconds of the agent's silence after which the caller stops waiting. */
  readonly patience?: number;
}

/** What `waitFor` waits for: a call of a tool that it has not waited for before, or words in the agent's reply. */
export type WaitForOptions = ({ readonly tool: string } | { readonly said: string | RegExp }) & PatienceOptions;

/** What a script that is a function is given. Await each method before the next. */
export interface TestCaller {
  /** Whether the call has ended, so that the caller can say no more. */
  readonly isOver: boolean;
  /** Hears the agent out, then speaks. */
  say(clip: Clip): Promise<void>;
  /** Speaks over the agent, which should stop. */
  interrupt(clip?: Clip, options?: CutInOptions): Promise<void>;
  /** Makes a listener's sound over the agent, which should keep talking. */
  backchannel(clip?: Clip, options?: CutInOptions): Promise<void>;
  hesitate(clips?: readonly Clip[], options?: HesitateOptions): Promise<void>;
  noise(options?: NoiseOptions): Promise<void>;
  pause(seconds: number): Promise<void>;
  /** Hears the agent out, then presses keys. */
  press(keys: string): Promise<void>;
  /** Hears the agent out, and gives what it has said since the caller last spoke or listened. */
  listen(options?: PatienceOptions): Promise<Reply>;
  /** Stays silent until it happens. It rejects once the agent has been silent for `patience`, which is 10 s by default. */
  waitFor(awaited: WaitForOptions): Promise<void>;
  /** Ends the call without waiting for an answer. */
  hangUp(): Promise<void>;
}

/** A script that reacts to the agent. The call ends when it returns and the agent has finished its reply. */
export type ScriptFunction = (caller: TestCaller) => unknown;

const PATIENCE = numberBetween(0, 300, 'a number of seconds (not milliseconds) up to 300');

/** Runs the script. A step that is not awaited fails the call, since the steps after it would come out of turn. */
export async function followFunction(
  script: ScriptFunction,
  dialogue: Dialogue,
  toMove: (step: Step, index: number) => Promise<Move>,
): Promise<unknown> {
  let open: { readonly name: string; readonly done: Promise<unknown> } | undefined;
  let [count, isOver] = [0, false];
  let misuse: HotatoError | undefined;
  const loop = watchForLoop(dialogue);
  const refuse = (message: string): HotatoError => {
    open?.done.catch(() => {});
    misuse ??= new HotatoError('usage_error', message);
    return misuse;
  };
  const unawaited = (name: string): string => `The script did not wait for caller.${name}(). Put "await" before it.`;

  function inTurn<T>(name: string, work: () => Promise<T>): Promise<T> {
    if (open) throw refuse(unawaited(open.name));
    if (isOver) throw refuse(`The script called caller.${name}() after the end of the call. Remove that step.`);
    const done = loop
      .beforeStep()
      .then(work)
      .finally(() => {
        open = undefined;
      });
    open = { name, done };
    return done;
  }
  const perform =
    <Args extends unknown[]>(name: string, toStep: (...args: Args) => Step) =>
    (...args: Args): Promise<void> =>
      inTurn(name, async () => {
        const step = toStep(...args);
        await dialogue.play(await toMove(step, count++), steps.findCue(step));
        isOver = step.kind === 'hangUp';
      });

  const caller: TestCaller = {
    get isOver(): boolean {
      return dialogue.channel.isOver;
    },
    say: perform('say', steps.say),
    interrupt: perform('interrupt', steps.interrupt),
    backchannel: perform('backchannel', steps.backchannel),
    hesitate: perform('hesitate', steps.hesitate),
    noise: perform('noise', steps.noise),
    pause: perform('pause', steps.pause),
    press: perform('press', steps.press),
    hangUp: perform('hangUp', steps.hangUp),
    listen: (options = {}) =>
      inTurn('listen', () => {
        checkOptions('listen()', options, { patience: PATIENCE });
        return dialogue.listen(options.patience);
      }),
    waitFor: (awaited) => inTurn('waitFor', () => waitFor(awaited, dialogue)),
  };
  const result = await Promise.race([(async () => script(caller))(), loop.endless]).finally(() => {
    isOver = true;
    if (open) refuse(unawaited(open.name));
  });
  if (misuse) throw misuse;
  return result;
}

function waitFor(awaited: WaitForOptions, dialogue: Dialogue): Promise<void> {
  const given: { tool?: string; said?: string | RegExp; patience?: number } = awaited;
  checkValue('The argument of waitFor()', given, {
    accepts: () => (given?.tool === undefined) !== (given?.said === undefined),
    wanted: "either { tool: 'issue_refund' } or { said: 'anything else' }",
  });
  checkOptions('waitFor()', given, { tool: TEXT, said: PHRASE, patience: PATIENCE });
  const { tool, said, patience } = given;
  return tool === undefined ? dialogue.waitForPhrase(said as string, patience) : dialogue.waitForTool(tool, patience);
}
