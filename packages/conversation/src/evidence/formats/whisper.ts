import type { Entry } from '../entry.js';
import type { Reader, SegmentDraft } from '../reading.js';
import { joinIntoSegments, recognised } from '../words.js';

/** Whisper's JSON without `segments`, which read as our own do: from whisper.cpp, Transformers, or the OpenAI API. */
export const readWhisper: Reader = (root) => {
  if (root.get('transcription').isList) return { speech: root.get('transcription').items().map(readCppSegment) };
  if (!root.has('text')) return undefined;
  if (root.has('chunks')) return { speech: root.get('chunks').items().map(readChunk) };
  const words = root.get('words').items();
  return { speech: joinIntoSegments((words.length > 0 ? words : [root]).map((word) => recognised(word))) };
};

function readCppSegment(segment: Entry): SegmentDraft {
  const readOffset = (edge: string): number | undefined => segment.get('offsets').get(edge).optionalNumber(1000);
  return { ...recognised(segment), start: readOffset('from'), end: readOffset('to') };
}

function readChunk(chunk: Entry): SegmentDraft {
  const [start, end] = chunk.get('timestamp').items();
  return { ...recognised(chunk), start: start?.optionalNumber(), end: end?.optionalNumber() };
}
