import { percent, rounded, seconds } from '@hotato/base';
import { type Call, requireRecording } from '../call/call.js';
import { asMix } from '../call/recording.js';
import { lengthOf, type Span, totalLength } from '../speech/spans.js';
import type { Role } from '../speech/speech.js';
import { DEFAULT_RESPONSE_SEC } from '../turns/label.js';
import { isRefusal, type Refusal } from '../turns/refusal.js';
import { DEAD_AIR_SEC } from '../turns/responses.js';
import { type Fit, fitTurns, refuseMisfit, TURN_SLACK_SEC } from './fit.js';
import { type AttributedSpan, shareOut } from './share-out.js';
import { listClaimedTurns, nameParties } from './speakers.js';

/** A silence between two stretches of speech in a mono mix. */
export interface Silence extends Span {
  /** Whose turn it was. Null if that cannot be told. */
  readonly party: Role | null;
}

/** What a mono mix shows, once a transcript or a diariser says who speaks. All of it is indicative, and decides nothing. */
export interface Attribution {
  /** Where the turns came from. */
  readonly backend: 'transcript' | 'rttm' | 'turns' | 'command' | 'function';
  /** Each speaker's label, and who that is. */
  readonly speakers: Readonly<Record<string, Role | 'other' | null>>;
  /** From 0 to 1: the share of the turns that lie on speech, or of the speech that has a party, whichever is less. */
  readonly confidence: number;
  readonly tier: 'high' | 'low';
  /** What was added to the turns' times to lay them on the audio. */
  readonly offsetSec: number;
  /** Each silence from the caller's speech to the agent's. */
  readonly responseGaps: readonly Span[];
  /** Those of more than 2 s. */
  readonly silences: readonly Silence[];
}

export interface Attributed {
  readonly attribution: Attribution;
  readonly stretches: readonly AttributedSpan[];
  readonly warnings: readonly string[];
}

const HIGH_CONFIDENCE = 0.8;
const known = new WeakMap<Call, Attributed | Refusal>();

/** Undefined unless the call is a mix, and something says who speaks when. */
export function attributeSpeech(call: Call): Attributed | Refusal | undefined {
  if (!call.recording?.speech.isOneMix) return undefined;
  const found = known.get(call) ?? attribute(call);
  if (found) known.set(call, found);
  return found;
}

export function findAttribution(call: Call): Attribution | undefined {
  const found = attributeSpeech(call);
  return found && !isRefusal(found) ? found.attribution : undefined;
}

function attribute(call: Call): Attributed | Refusal | undefined {
  const claimed = listClaimedTurns(call);
  if (claimed.length === 0 && !call.diarization) return undefined;
  const turns = nameParties(claimed);
  if (isRefusal(turns)) return turns;
  const { speech, durationSec } = asMix(requireRecording(call));
  const fit = fitTurns(turns, speech.agent.spans, durationSec);
  if (isRefusal(fit)) return fit;

  const stretches = shareOut(speech.agent.spans, fit.turns);
  const namedShare = totalLength(stretches.filter(({ role }) => role)) / totalLength(speech.agent.spans);
  if (Math.max(fit.share, namedShare) < HIGH_CONFIDENCE) return refuseMisfit(turns, speech.agent.spans, durationSec);
  const confidence = rounded(Math.min(fit.share, namedShare));
  const pauses = listPauses(stretches).map(({ start, end, party }) => ({ start, end, party }));
  const attribution: Attribution = {
    backend: call.diarization?.backend ?? 'transcript',
    speakers: Object.fromEntries(turns.map(({ speaker, role }) => [speaker, role])),
    confidence,
    tier: confidence >= HIGH_CONFIDENCE ? 'high' : 'low',
    offsetSec: fit.offsetSec,
    responseGaps: pauses.flatMap(({ party, ...span }) => (party === 'agent' && lengthOf(span) > 0 ? span : [])),
    silences: pauses.filter((pause) => lengthOf(pause) > DEFAULT_RESPONSE_SEC),
  };
  return { attribution, stretches, warnings: listDoubts(fit, namedShare) };
}

/** A silence, and who spoke on each side of it. */
export interface Pause extends Silence {
  readonly before: Role | null;
  readonly after: Role | null;
}

export const listPauses = (stretches: readonly AttributedSpan[]): Pause[] =>
  stretches.slice(1).map(({ start: end, role: after }, index) => {
    const { end: start, role: before } = stretches[index] as AttributedSpan;
    // A caller who goes on had only paused, unless it was for so long that they may have been waiting.
    const isOwnPause = before === 'caller' && lengthOf({ start, end }) < DEAD_AIR_SEC;
    const party = before === after ? (isOwnPause ? before : null) : before && after;
    return { start, end, before, after, party };
  });

function listDoubts({ turns, offsetSec, share }: Fit, namedShare: number): string[] {
  const third = turns.find(({ role }) => role === null || role === 'other');
  return [
    Math.abs(offsetSec) > TURN_SLACK_SEC &&
      `The turns are ${seconds(Math.abs(offsetSec))} ${offsetSec > 0 ? 'ahead of' : 'behind'} the audio, and were moved to fit it.`,
    share < HIGH_CONFIDENCE &&
      `Only ${percent(share)} of the turns have their times where speech starts or stops, so a silence may be given to the wrong party. Listen before you act on one.`,
    third &&
      `${JSON.stringify(third.speaker)} is neither the caller nor the agent, so the silences around that speaker are given to nobody.`,
    namedShare < HIGH_CONFIDENCE &&
      `The turns give ${percent(1 - namedShare)} of the sound to neither party, so the silences around it are given to nobody.`,
  ].filter((doubt) => typeof doubt === 'string');
}
