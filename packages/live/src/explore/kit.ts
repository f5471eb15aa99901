import { checkOptions, HotatoError, oneOf } from '@hotato/base';
import { DEFAULT_WITHIN_SEC, resolveThresholds, type Stack } from '@hotato/core';
import { NOISE_NAMES } from '@hotato/corpus';
import { prepareVoicing } from '../call-agent.js';
import type { CallSettings } from '../converse.js';
import { toCallSettings } from '../line-options.js';
import type { Move, Worded } from '../moves.js';
import { allowForTurns, SLOW_GREETING_SEC } from '../replay/moment.js';
import { planMoves, toMove } from '../script/plan.js';
import { CLIP, hesitate, noise, type Step, say } from '../script/steps.js';
import type { Transport } from '../transport.js';
import { PROBE_SOUNDS, type ProbeSound } from './exploration.js';
import { DEFAULT_CALLS, DEFAULT_SOUNDS, type ExploreOptions, type NameOption } from './options.js';

export interface VoicedLine extends Worded {
  readonly samples: Float32Array;
}

/** One of the caller's turns in the script. */
export type CallerLine = Extract<Move, { kind: 'press' }> | ({ readonly kind: 'say' } & VoicedLine);

/** All that an exploration needs before its first call, with every sound made. */
export interface Kit {
  readonly transport: Transport;
  readonly options: ExploreOptions;
  readonly nameOption: NameOption;
  readonly settings: CallSettings;
  readonly stack: Stack;
  readonly budget: number;
  readonly withinSec: number;
  readonly sounds: readonly ProbeSound[];
  readonly utterances: Readonly<Record<ProbeSound, VoicedLine>>;
  /** The script with its pauses, and without. */
  readonly moves: readonly Move[];
  readonly questions: readonly CallerLine[];
}

export const PAUSE_SEC = 0.6;

export const isQuestion = (move: Move): move is CallerLine => move.kind === 'say' || move.kind === 'press';

export async function prepareKit(transport: Transport, options: ExploreOptions, nameOption: NameOption): Promise<Kit> {
  const { script, clips = {}, stack = 'generic', uninterruptible = [], sounds = DEFAULT_SOUNDS } = options;
  checkOptions('"clips" in explore()', clips, {
    interruption: CLIP,
    backchannel: CLIP,
    command: CLIP,
    noise: oneOf(NOISE_NAMES),
  });
  const steps: Record<ProbeSound, Step> = {
    interruption: say(clips.interruption ?? 'wait-hold-on'),
    backchannel: say(clips.backchannel ?? 'mhm'),
    noise: noise({ sound: clips.noise }),
    command: say(clips.command ?? 'stop'),
    pause: hesitate(undefined, { pause: PAUSE_SEC }),
  };
  const settings = toCallSettings(options, resolveThresholds(options.thresholds));
  const everyStep = [...script, ...Object.values(steps)];
  const { voicing } = prepareVoicing(transport, { ...options, script: everyStep }, settings.seed);
  // A turn of the script only leads somewhere, so a pause in it is not judged.
  const moves = (await planMoves(script, voicing)).flatMap((move): Move | [] =>
    move.kind === 'hangUp' ? [] : move.kind === 'hesitate' ? { ...move, kind: 'say' } : move,
  );
  const questions = moves.filter(isQuestion);
  const beyond = uninterruptible.find((turn) => turn > questions.length);
  if (beyond !== undefined)
    throw new HotatoError(
      'usage_error',
      `${nameOption('uninterruptible')} names turn ${beyond}, but the script ends with the agent's turn ${questions.length}. The greeting is turn 0.`,
    );
  const made = await Promise.all(
    PROBE_SOUNDS.map(async (sound) => [sound, toUtterance(await toMove(steps[sound], 0, voicing))]),
  );
  const timeoutSec = options.timeout ?? allowForTurns(questions.length);
  return {
    ...{ transport, options, nameOption, stack, moves, questions, utterances: Object.fromEntries(made) },
    settings: { ...settings, timeoutSec, greetingWaitSec: SLOW_GREETING_SEC },
    budget: options.calls ?? DEFAULT_CALLS,
    withinSec: options.within ?? DEFAULT_WITHIN_SEC,
    sounds: PROBE_SOUNDS.filter((sound) => sounds.includes(sound)),
  };
}

function toUtterance(move: Move): VoicedLine {
  if (move.kind === 'cutIn') return { samples: move.sound as Float32Array, text: move.text };
  const { samples, text } = move as VoicedLine;
  return { samples, text };
}
