import { rounded } from '@hotato/base';
import {
  asMix,
  type Recording,
  ROLES,
  type Role,
  readStretches,
  type Segment,
  type Side,
  type Span,
  type Track,
  totalLength,
} from '@hotato/core';
import { BUILT_IN_RECOGNISER } from './built-in.js';
import { recallWords, storeWords, toCachePath } from './cache.js';
import type { Recogniser, Recognition } from './engine.js';
import { toSegments } from './segments.js';
import { groupTracks, hearTogether } from './together.js';
import { findUtterances, type SpeechWindow } from './utterances.js';

/** How far a transcription has come, in seconds of speech. Silence is not counted. */
export interface Progress {
  readonly doneSec: number;
  readonly totalSec: number;
}

export interface TranscriptionOptions {
  readonly recogniser: Recogniser;
  /** The default is both parties. */
  readonly roles?: readonly Role[];
  readonly onProgress?: (progress: Progress) => void;
  /** The folder in which words are kept. The default is none. */
  readonly cache?: string | false;
  readonly signal?: AbortSignal;
}

/** How much audio is held at once. Opening a compressed file decodes all of it, so it is not opened for each utterance. */
const BATCH_SEC = 600;

/** Recognises each party's speech. Speech in which no word was found is a segment with no text. */
export async function transcribeRecording(recording: Recording, options: TranscriptionOptions): Promise<Segment[]> {
  const steps = planTranscription(recording, { ...options, engine: options.recogniser.name });
  let step = steps.next();
  while (!step.done) step = steps.next(await options.recogniser.recognise(step.value, options.signal));
  return step.value;
}

/** Yields each track that is to be recognised, so that one who awaits and one who blocks get the same transcript. */
export function* planTranscription(
  loaded: Recording,
  options: Omit<TranscriptionOptions, 'recogniser'> & { readonly engine: string },
): Generator<Track, Segment[], Recognition> {
  const { engine, roles = ROLES, onProgress, cache } = options;
  const recording = loaded.speech.isOneMix ? asMix(loaded) : loaded;
  const parties = roles.map((role) => ({ role, utterances: findUtterances(recording, role) }));
  const totalSec = measureSpeech(parties.flatMap(({ utterances }) => utterances));
  let doneSec = 0;
  const segments: Segment[] = [];
  for (const { role, utterances } of parties) {
    const [side, windows] = [recording.sides[role], utterances.map(({ window }) => window)];
    const path = cache && windows.length > 0 && toCachePath(cache, { side, windows, engine });
    const recalled = path ? recallWords(path, windows.length) : undefined;
    const recognitions = [...(recalled ?? [])];
    for (const group of recalled ? [] : listGroups(readInBatches(side, windows), engine)) {
      onProgress?.({ doneSec: rounded(doneSec + measureSpeech(utterances.slice(0, recognitions.length))), totalSec });
      recognitions.push(...(yield* hearTogether(group)));
    }
    segments.push(
      ...utterances.flatMap((each, at) => toSegments(recording, role, each, recognitions[at] as Recognition)),
    );
    doneSec += measureSpeech(utterances);
    if (path && !recalled) storeWords(path, recognitions);
  }
  onProgress?.({ doneSec: totalSec, totalSec });
  return inOrder(segments);
}

const measureSpeech = (utterances: readonly SpeechWindow[]): number =>
  totalLength(utterances.map(({ speech }) => speech));

/** Another engine may give no times by which to share out the words. */
function* listGroups(tracks: Iterable<Track>, engine: string): Generator<Track[], void> {
  if (engine === BUILT_IN_RECOGNISER) yield* groupTracks(tracks);
  else for (const track of tracks) yield [track];
}

export const inOrder = (segments: readonly Segment[]): Segment[] =>
  segments.toSorted((one, other) => (one.start ?? 0) - (other.start ?? 0));

function* readInBatches(side: Side, windows: readonly Span[]): Generator<Track, void> {
  for (let rest = windows; rest.length > 0; ) {
    const until = (rest[0] as Span).start + BATCH_SEC;
    const batch = rest.filter(({ start }) => start < until);
    yield* readStretches(side, batch);
    rest = rest.slice(batch.length);
  }
}
