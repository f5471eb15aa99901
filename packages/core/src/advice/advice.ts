import type { Fault } from '../turns/verdict.js';
import { findKnob, type Knob, type Stack } from './knobs.js';
import type { Goal } from './setting.js';

/** What a piece of advice is about. */
export type Problem =
  | Fault
  | 'echo'
  | 'deaf-while-working'
  | 'slow-recognition'
  | 'slow-model'
  | 'slow-tool'
  | 'slow-synthesis'
  | 'unexplained-wait'
  | 'late-greeting'
  | 'dropout'
  | 'cut-off'
  | 'broken-reply'
  | 'went-silent'
  | 'wrong-rate'
  | 'wrong-encoding'
  | 'repetition'
  | 'spoken-markup';

/** What to try after a failure. */
export interface Advice {
  readonly problem: Problem;
  readonly title: string;
  readonly detail: string;
  /** Null when no setting can fix it. */
  readonly knob: Knob | null;
}

const PROBLEMS: Readonly<Record<Problem, { goal?: Goal; title: string; detail: string }>> = {
  'missed-interruption': {
    goal: 'stop-sooner',
    title: 'The agent talked through an interruption',
    detail: 'Either it did not hear the caller, or it kept playing audio that it had already queued.',
  },
  'slow-yield': {
    goal: 'stop-sooner',
    title: 'The agent stopped too late',
    detail: 'It waits for too much speech before it stops, or first plays the audio that it had queued.',
  },
  'talk-over': {
    goal: 'stop-sooner',
    title: 'The agent talked over the caller for too long',
    detail: 'It stopped, but only after more overlap than the label allows.',
  },
  'false-stop': {
    goal: 'hold-longer',
    title: 'The agent stopped for a sound that was no interruption',
    detail: 'It takes any sound from the caller for an interruption.',
  },
  echo: {
    goal: 'ignore-echo',
    title: 'The agent may have stopped for its own echo',
    detail: "The caller's channel carries the agent's own audio, which can trigger its interruption detector.",
  },
  'early-start': {
    goal: 'wait-longer',
    title: 'The agent started before the caller had finished',
    detail: "It takes a pause for the end of the caller's turn.",
  },
  'deaf-while-working': {
    title: 'The agent spoke over a caller who began while it was working',
    detail:
      'Keep listening while a tool or the model works. If the caller is speaking when the reply is ready, hold it back or drop it.',
  },
  'slow-response': {
    goal: 'answer-sooner',
    title: 'The agent answered too late',
    detail:
      "The wait is the silence that ends the caller's turn, plus the time that recognition, the model, the tools and the voice take.",
  },
  'slow-recognition': {
    title: "The agent waited too long for the caller's words",
    detail:
      'Stream the audio to the recogniser as it comes, and ask for the final text as soon as the caller stops. Or use a faster recogniser, in a region near the agent.',
  },
  'slow-model': {
    title: 'The agent waited too long for its model',
    detail:
      "Stream the model's reply, and speak its first sentence at once. Then shorten or cache the prompt, lower the reasoning effort, or use a faster model.",
  },
  'slow-tool': {
    title: 'The caller heard nothing while a tool ran',
    detail:
      'Make the tool faster, or have the agent say that it is working before it calls the tool, and again every few seconds. Give the tool a time limit.',
  },
  'slow-synthesis': {
    title: 'The agent waited too long for its voice',
    detail:
      "Play the voice's first audio as soon as it comes, and keep its connection open between turns. Or use a faster voice, in a region near the agent.",
  },
  'unexplained-wait': {
    title: 'The agent answered too late, and its trace does not show why',
    detail:
      "Record a span for each step that has none: the end of the caller's turn, recognition, the model, tools and the voice. Any time that is still unexplained is spent in queues, buffers or the network.",
  },
  'late-greeting': {
    title: 'The caller was met with silence',
    detail: 'Play a greeting that is ready as soon as the call connects, and set up the model while it plays.',
  },
  dropout: {
    title: "The agent's audio arrived slower than it was played",
    detail:
      'Send audio before it is due to be played. If the voice makes audio slowly, buffer some before the first word.',
  },
  'cut-off': {
    title: 'The caller did not hear the end of the reply',
    detail:
      'Hang up only when the last audio has been played. To know when that is, send a mark after it, and wait for the mark to come back.',
  },
  'broken-reply': {
    title: 'The reply ended in mid-word',
    detail:
      "Look in the agent's log at this time for a voice stream that failed or timed out, or an interruption set off by noise.",
  },
  'went-silent': {
    title: 'The agent went silent for good',
    detail:
      "Look in the agent's log at this time for a model, tool or voice request that failed or never returned. Give each request a time limit, and have the agent say something when one times out.",
  },
  'wrong-rate': {
    title: 'The voice is played at the wrong sample rate',
    detail:
      "Ask the voice for audio at the line's rate, which is 8 kHz on a telephone, or resample it before it is sent.",
  },
  'wrong-encoding': {
    title: "The agent's audio is not in the encoding that the line expects",
    detail:
      'Send the encoding that the line expects: a telephone stream takes raw mu-law, with no WAV header. Never split a 16-bit sample between two messages.',
  },
  repetition: {
    title: 'The agent repeated itself',
    detail:
      "Check that each turn, and each tool's result, is added to the model's history once, and that one turn of the caller's asks for one reply. Limit how often a failing step is tried, and give the agent something else to do then.",
  },
  'spoken-markup': {
    title: 'Text that was meant for a program or a screen reached the voice',
    detail:
      'Tell the model that its words are spoken aloud, declare its tools through its API and not in its prompt, and filter the text before the voice gets it.',
  },
};

export const isProblem = (value: unknown): value is Problem =>
  typeof value === 'string' && Object.hasOwn(PROBLEMS, value);

export function adviseOn(problem: Problem, stack: Stack): Advice {
  const { goal, title, detail } = PROBLEMS[problem];
  return { problem, title, detail, knob: goal ? findKnob(stack, goal) : null };
}

/** A funnel is a run whose failures pull one threshold both ways. This is what is said of one. */
export const FUNNEL = {
  reason:
    'This run has both a missed interruption and a false stop. Any threshold that fixes one makes the other worse.',
  layer: 'interruption classification',
  what: 'Decide by the words or the tone, not by how long the caller spoke: the agent needs something that tells "mhm" from "stop".',
  scope: 'hotato measures the two faults. It does not supply that classifier.',
} as const;

/** Whether no single threshold can fix all of these. */
export function isFunnel(advice: readonly Advice[]): boolean {
  const problems = new Set(advice.map(({ problem }) => problem));
  return problems.has('missed-interruption') && problems.has('false-stop');
}

/** In a funnel, turning the knob for a false stop would only bring more missed interruptions. */
export function adviseInFunnel(advice: Advice): Advice {
  return advice.problem === 'false-stop' ? { ...advice, detail: FUNNEL.what, knob: null } : advice;
}
