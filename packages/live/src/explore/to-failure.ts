import { rounded } from '@hotato/base';
import { encodeWav, type Fault, joinClips, type LeadInTurn, type PinnedRoute, sha256 } from '@hotato/core';
import type { LiveCall } from '../live-call.js';
import { KEY_SEC, keyTone } from '../script/sounds.js';
import { findPauseSec } from './call-plan.js';
import { type Case, planAlone } from './confirm.js';
import type { ExploredCell, ExploreFailure, PinFailureOptions } from './exploration.js';
import type { Try } from './judge.js';
import type { CallerLine, Kit } from './kit.js';
import type { Survey } from './survey.js';

/** A failure, and the way by which a replay gets to it. */
export interface Pinnable extends Omit<ExploreFailure, 'pin'> {
  readonly replay: PinnedRoute;
}

export type Pin = (failure: Pinnable, folder: string | URL, options?: PinFailureOptions) => string;

export function toFailure(
  { kit, survey }: { readonly kit: Kit; readonly survey: Survey },
  { shown, tries, failed }: Case,
  cells: readonly ExploredCell[],
  pin: Pin,
): ExploreFailure {
  const { probe, outcome, afterSec = 0, at = 0 } = shown;
  const { turn, position, expect, sound, label } = probe;
  const { leadIn, conditions } = planAlone(shown);
  const failure = {
    ...{ turn, position, after: afterSec, expect, sound, conditions, leadIn },
    ...{ fault: outcome.fault as Fault, reason: outcome.reason, tries, failed, cells },
    ...{ call: shown.call as LiveCall, label: { ...label, at } },
  };
  return {
    ...failure,
    pin: (folder, options) => pin({ ...failure, replay: toRoute(kit, survey, shown) }, folder, options),
  };
}

/** The lead-in is the script's own audio, and ends with the probe's, since the call has both under the line's conditions. */
function toRoute({ questions, utterances, transport: { sampleRate } }: Kit, survey: Survey, shown: Try): PinnedRoute {
  const [{ leadIn, conditions }, { probe }] = [planAlone(shown), shown];
  const asked = leadIn.map((turn) => questions[turn - 1] as CallerLine);
  const clips = asked.map((question) => ('keys' in question ? toTones(question.keys, sampleRate) : question.samples));
  const sound = utterances[probe.sound].samples;
  const measure = ({ length }: Float32Array): number => rounded(length / sampleRate);
  const turns = asked.map(
    (question, index): LeadInTurn => ({
      lengthSec: measure(clips[index] as Float32Array),
      pauseSec: findPauseSec(survey, leadIn[index - 1] ?? 0),
      keys: 'keys' in question ? question.keys : undefined,
    }),
  );
  const wav = encodeWav([joinClips([...clips, sound], 0)], sampleRate, 'mulaw');
  const turn = leadIn.length + Number(probe.expect === 'respond');
  const route = {
    ...{ turn, sourceTurn: turn, pauseSec: findPauseSec(survey, probe.turn), point: probe.point },
    leadIn: { audio: wav, sha256: sha256(wav), turns, soundSec: measure(sound) },
    conditions: Object.keys(conditions).length > 0 ? conditions : undefined,
    mayHangUp: probe.turn === survey.hangsUpAfter || undefined,
  };
  return { route, wav, afterSec: probe.expect === 'respond' ? undefined : shown.afterSec, warnings: [] };
}

function toTones(keys: string, sampleRate: number): Float32Array {
  const tones = [...keys].map((key) => keyTone(key, sampleRate));
  return joinClips(tones, KEY_SEC * sampleRate);
}
