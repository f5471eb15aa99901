import {
  type Call,
  countLetters,
  endingAt,
  LETTERS_PER_SEC,
  type Live,
  type Recording,
  ROLES,
  type Role,
  type Segment,
  type Transcript,
} from '@hotato/core';
import { toSpokenTokens } from '../text/index.js';
import { fitToSpeech } from './by-speech.js';
import { alignChannel, type Draft, type HeardChannel, startDraft, timeDraftWords } from './channel.js';
import { findLoss, isCutInOn, listLosses } from './cuts.js';
import { doubted, EDGE_SEC, splitWords, toReported, unheard, withFates } from './passages.js';
import { AS_GIVEN, findPartySpeech, findPlacements, layOut, otherRole } from './placement.js';

type Evidence = Pick<Call, 'recording' | 'live' | 'hearing'>;

/** The channels are taken as swapped when this many times more of the text is found that way. */
const SWAP_RATIO = 3;

/** The stack's text, trimmed to what was played, with the recognised speech that it did not report. */
export function alignToHeard(transcript: Transcript, recognised: Transcript, call: Evidence): Transcript {
  const written = restoreReported(transcript);
  if (written.length === 0) return recognised;
  const { recording, live } = call;
  const [placement = AS_GIVEN] = recording && !live ? findPlacements(written, recording) : [];
  const drafts = layOut(written, placement).map(startDraft);
  const isMix = recognised.length > 0 && recognised.every(({ role }) => role === null);
  const { isSwapped, findChannel } = placeSpeakers(written, recognised, live !== undefined);

  const unreported = (isMix ? (['agent'] as const) : ROLES).flatMap((role) => {
    const segments = isMix ? recognised : recognised.filter((segment) => segment.role === role);
    const own = isMix ? drafts : drafts.filter(({ line }) => findChannel(line) === role);
    const rest = alignChannel(own, describeChannel(role, segments, recognised, call));
    return isSwapped ? rest.map((line) => ({ ...line, role: otherRole(role), speaker: otherRole(role) })) : rest;
  });
  if (recording && live) dropSilent(drafts, written, recording, live);
  if (recording && !live) doubtBeyondTheRecording(drafts, written, recording);
  return mergeByTime(drafts.map(finishDraft), unreported);
}

/** The lines as the stack reported them, from a transcript that may have been aligned before. */
function restoreReported(transcript: Transcript): Transcript {
  return transcript
    .map(({ reportedTurn, ...line }, position) => ({ line, turn: reportedTurn ?? position }))
    .filter(({ line }) => !line.isRecognised)
    .sort((one, other) => one.turn - other.turn)
    .map(({ line }) => toReported(line));
}

/** Which channel holds each speaker's words, by the pairs of words that they share. */
function placeSpeakers(
  written: Transcript,
  recognised: Transcript,
  isLive: boolean,
): { isSwapped: boolean; findChannel: (line: Segment) => Role } {
  const listPairs = ({ text }: Segment): string[] =>
    toSpokenTokens(splitWords(text)).map((token, at, all) => `${all[at - 1]?.text} ${token.text}`);
  const [caller, agent] = ROLES.map(
    (role) => new Set(recognised.filter((line) => line.role === role).flatMap(listPairs)),
  );
  const found = new Map<string, Record<Role, number>>();
  const nameSpeaker = ({ role, speaker }: Segment): string =>
    role === 'agent' || role === 'caller' ? role : `#${speaker}`;
  for (const line of written) {
    const counts = found.get(nameSpeaker(line)) ?? { caller: 0, agent: 0 };
    for (const pair of listPairs(line))
      if (caller?.has(pair) !== agent?.has(pair)) counts[agent?.has(pair) ? 'agent' : 'caller']++;
    found.set(nameSpeaker(line), counts);
  }
  const count = (role: Role, channel: Role): number => found.get(role)?.[channel] ?? 0;
  const crossed = count('agent', 'caller') + count('caller', 'agent');
  const isSwapped = !isLive && crossed > SWAP_RATIO * (1 + count('agent', 'agent') + count('caller', 'caller'));
  return {
    isSwapped,
    findChannel(line) {
      if (line.role === 'agent' || line.role === 'caller') return isSwapped ? otherRole(line.role) : line.role;
      const counts = found.get(nameSpeaker(line)) as Record<Role, number>;
      return counts.agent > counts.caller ? 'agent' : 'caller';
    },
  };
}

function describeChannel(
  role: Role,
  segments: Transcript,
  all: Transcript,
  { recording, live, hearing }: Evidence,
): HeardChannel {
  const listSpeech = (party: Role, own: Transcript): HeardChannel['speech'] =>
    recording?.speech[party].spans ?? own.map(({ start = 0, end = start }) => ({ start, end }));
  const other = listSpeech(
    otherRole(role),
    all.filter((line) => line.role === otherRole(role)),
  );
  const losses = listLosses(live);
  return {
    role,
    segments,
    hearing,
    speech: recording ? findPartySpeech(recording, role, false) : listSpeech(role, segments),
    isStopped: (end) => findLoss(losses, { start: end - EDGE_SEC, end }) !== undefined || isCutInOn(other, end),
    endsInMidSound: (end) => recording !== undefined && endingAt(recording.speech[role], end) === 'cut',
  };
}

/** A line of which no word was found may be any speech that was misheard, but not if the channel is silent at its time. */
function dropSilent(drafts: readonly Draft[], written: Transcript, recording: Recording, live: Live): void {
  const bySpeech = fitToSpeech(written, recording, live);
  for (const { turn, fates, times } of drafts) {
    const isSilent = bySpeech.get(turn)?.every(({ heard, cause }) => heard === 'no' && cause === 'silent');
    if (isSilent && !times.some(Boolean) && fates.every(({ heard }) => heard !== 'yes')) fates.fill(unheard('silent'));
  }
}

/** Words before the first that was found, or after the last, may lie outside a recording that is only part of the call. */
function doubtBeyondTheRecording(drafts: readonly Draft[], written: Transcript, recording: Recording): void {
  const bySpeech = fitToSpeech(written, recording, undefined);
  const words = drafts.flatMap((draft) => draft.words.map((text, at) => ({ draft, text, at, time: draft.times[at] })));
  const walk = (inOrder: typeof words, measureRoom: (time: { start: number; end: number }) => number): void => {
    const edge = inOrder.findIndex(({ time }) => time);
    const { time } = inOrder[edge] ?? {};
    let roomSec = time ? measureRoom(time) : 0;
    for (const { draft, text, at } of inOrder.slice(0, time && edge).reverse()) {
      roomSec -= countLetters(text) / LETTERS_PER_SEC.usual;
      const timed = bySpeech.get(draft.turn)?.[at];
      const isOutside = timed?.cause === 'outside' || (roomSec < 0 && timed?.heard !== 'no');
      if (draft.fates[at]?.heard === 'no' && isOutside) draft.fates[at] = doubted('outside');
    }
  };
  walk(words, ({ start }) => start - EDGE_SEC);
  walk(words.toReversed(), ({ end }) => recording.knownUntilSec - end - EDGE_SEC);
}

function finishDraft(draft: Draft): { line: Segment; heardAt?: number } {
  const words = timeDraftWords(draft);

  const times = words && { start: words[0]?.start, end: words.at(-1)?.end };
  return { line: withFates({ ...draft.line, ...times }, draft.fates, words), heardAt: words?.[0]?.start };
}

/** In the order in which they were heard. A line that was not heard stays after the one before it. */
function mergeByTime(reported: readonly { line: Segment; heardAt?: number }[], unreported: Transcript): Segment[] {
  let latest = -1;
  const lines = [...reported, ...unreported.map((line) => ({ line, heardAt: line.start }))].map(
    ({ line, heardAt }, turn) => {
      latest = heardAt ?? latest;
      return { line, turn, at: latest };
    },
  );
  return lines
    .sort((one, other) => one.at - other.at)
    .map(({ line, turn }, position) => (turn === position ? line : { ...line, reportedTurn: turn }));
}
