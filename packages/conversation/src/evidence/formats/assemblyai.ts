import type { Entry } from '../entry.js';
import { type Reader, refuseUnfinishedRecord, requireList, type SegmentDraft } from '../reading.js';
import { joinIntoSegments, recognised } from '../words.js';

/** An AssemblyAI transcript, whose times are in milliseconds. With several channels, the channel is the speaker. */
export const readAssemblyAi: Reader = (root) => {
  if (!root.has('audio_url', 'audio_duration') || !root.has('status')) return undefined;
  if (root.has('segments', 'messages', 'transcript')) return undefined;
  refuseUnfinishedRecord(root.get('status'), ['queued', 'processing', 'error']);
  const read = (entry: Entry): SegmentDraft =>
    recognised(entry, { perSecond: 1000, speaker: entry.get('channel').optionalText() });
  const utterances = root.get('utterances').items();
  return {
    speech: utterances.length > 0 ? utterances.map(read) : joinIntoSegments(requireList(root.get('words')).map(read)),
  };
};
