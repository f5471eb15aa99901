import { isRecord, percentile } from '@hotato/base';
import { type Call, requireRecording } from '../call/call.js';
import type { Trace, Transcript } from '../call/evidence.js';
import { ROLES } from '../call/recording.js';
import { findStartFrom, indexAfter, pickEvenly, type Span, within } from '../speech/spans.js';
import type { Role } from '../speech/speech.js';
import { findTurns, type Turns } from '../turns/turns.js';
import { readWork, spellType, type Work } from './work.js';

/** One kind of edge, such as the starts of the agent's turns, as the audio has it and as the trace does. */
interface Edges {
  readonly heard: readonly number[];
  /** In order, each with no length. */
  readonly traced: readonly Span[];
}

const SPEAKING: Readonly<Record<Role, readonly string[]>> = {
  caller: ['user_speaking', 'caller_audio_active'],
  agent: ['agent_speaking', 'agent_audio_active'],
};

/** An agent's own detector, and the way to the recorder, move an edge by up to this. */
const SAME_EDGE_SEC = 0.25;
/** Fewer edges than this could agree by chance. */
const FEWEST_EDGES = 4;
const MOST_EDGES = 16;
const FITTING_SHARE = 0.6;
/** Some platforms time their logs to the whole second. */
const ROUGHLY_SEC = 1;
const AFTER_HANG_UP_SEC = 10;

/** What to add to the trace's times to put them on the recording's clock, or undefined if it does not fit the audio. */
export function findTraceOffset(call: Call, trace: Trace): number | undefined {
  if (call.live) return 0;
  const recording = requireRecording(call);
  const { durationSec } = recording;
  const [work, turns] = [trace.spans.flatMap(readWork), findTurns(recording)];
  const spoken = listSpeakingEdges(trace, turns);
  const claimsSameClock = !startsByItself(trace) || spansWholeCall(trace, durationSec);
  const isBorneOut =
    spoken.length > 0
      ? coversMostEdges(spoken, countMatches(spoken, 0))
      : work.every(({ start }) => start <= durationSec + AFTER_HANG_UP_SEC) &&
        waitsForCaller(work, turns) &&
        fitsTranscript(call.transcript ?? [], turns);
  if (claimsSameClock && isBorneOut) return 0;
  return alignEdges(spoken.length > 0 ? spoken : listFirstAudio(work, turns));
}

/** Whether its times count from an instant of its own, as OTLP's do from its first span, and not from the call's start. */
function startsByItself({ metadata: { origin_unix_nano, source }, hasOwnClock }: Trace): boolean {
  const format = isRecord(source) ? String(source.format) : '';
  return hasOwnClock === true || (format !== 'live' && (origin_unix_nano !== undefined || /ot(el|lp)/i.test(format)));
}

/** A span from the trace's start that is as long as the recording is the call itself. */
const spansWholeCall = ({ spans }: Trace, durationSec: number): boolean =>
  spans.some(({ start, end = Infinity }) => start === 0 && Math.abs(end - durationSec) <= SAME_EDGE_SEC);

/** An agent seldom asks its model or calls a tool in the middle of the caller's turn. */
function waitsForCaller(work: readonly Work[], { caller }: Turns): boolean {
  const begun = work.filter(({ stage }) => stage === 'model' || stage === 'tools');
  const early = begun.filter(({ start }) => findStartFrom(caller, start + ROUGHLY_SEC) < start);
  return early.length <= begun.length / 2;
}

/** A platform's log has one clock for its words and its tool calls, so if the words fit the audio the calls do too. */
function fitsTranscript(transcript: Transcript, turns: Turns): boolean {
  const fits = transcript.flatMap(({ role, start }) =>
    start === undefined || (role !== 'agent' && role !== 'caller')
      ? []
      : within(turns[role], { start: start - ROUGHLY_SEC, end: start + ROUGHLY_SEC }).length > 0,
  );
  return fits.filter(Boolean).length >= FITTING_SHARE * fits.length;
}

function toEdges(heard: readonly number[], traced: readonly number[]): Edges[] {
  const points = traced.toSorted((one, other) => one - other).map((time) => ({ start: time, end: time }));
  return points.length > 0 ? [{ heard: pickEvenly(heard, MOST_EDGES), traced: points }] : [];
}

function listSpeakingEdges({ spans }: Trace, turns: Turns): Edges[] {
  return ROLES.flatMap((role) => {
    const speaking = spans.filter((span) => SPEAKING[role].includes(spellType(span)));
    return (['start', 'end'] as const).flatMap((edge) =>
      toEdges(
        turns[role].map((turn) => turn[edge]),
        speaking.flatMap((span) => span[edge] ?? []),
      ),
    );
  });
}

/** Pipecat has no span for speaking, but each of the agent's turns starts with a voice's first audio. */
const listFirstAudio = (work: readonly Work[], { agent }: Turns): Edges[] =>
  toEdges(
    agent.map(({ start }) => start),
    work.flatMap(({ stage, type, start, firstOutputSec }) =>
      stage === 'synthesis' && type !== 'tts_node' && firstOutputSec ? start + firstOutputSec : [],
    ),
  );

/** For each edge of the audio that the trace has too, given `offsetSec`, how far apart the two clocks put it. */
function listMatches(edges: readonly Edges[], offsetSec: number): number[] {
  return edges.flatMap(({ heard, traced }) =>
    heard.flatMap((time) => {
      const near = traced[indexAfter(traced, time - offsetSec - SAME_EDGE_SEC)];
      return near && near.start <= time - offsetSec + SAME_EDGE_SEC ? time - near.start : [];
    }),
  );
}

const countMatches = (edges: readonly Edges[], offsetSec: number): number => listMatches(edges, offsetSec).length;

const coversMostEdges = (edges: readonly Edges[], count: number): boolean =>
  count >= FITTING_SHARE * edges.reduce((sum, { heard }) => sum + heard.length, 0);

/** The one offset at which most edges agree. Where another would do nearly as well, there is none. */
function alignEdges(edges: readonly Edges[]): number | undefined {
  const tried = edges
    .flatMap(({ heard, traced }) => pickEvenly(heard, 3).flatMap((time) => traced.map(({ start }) => time - start)))
    .map((offsetSec) => ({ offsetSec, count: countMatches(edges, offsetSec) }))
    .sort((one, other) => other.count - one.count);
  const [best] = tried;
  if (!best || best.count < FEWEST_EDGES || !coversMostEdges(edges, best.count)) return undefined;
  const rival = tried.find(({ offsetSec }) => Math.abs(offsetSec - best.offsetSec) > 2 * SAME_EDGE_SEC);
  if (rival && rival.count >= best.count - 1) return undefined;
  return percentile(listMatches(edges, best.offsetSec), 50) as number;
}
