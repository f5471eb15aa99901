import type { Entry } from '../entry.js';
import { type Reader, requireList, type SegmentDraft, UNKNOWN_SPEAKER } from '../reading.js';
import { joinIntoSegments, recognised } from '../words.js';

/** A Deepgram response, or the messages of a live stream. With several channels, the channel is the speaker. */
export const readDeepgram: Reader = (root) => {
  const results = root.unwrap('result').get('results');
  if (results.has('channels', 'utterances')) return { speech: readResponse(results) };

  const messages = root.lines().filter((line) => line.get('type').value === 'Results');
  if (messages.length === 0) return undefined;
  const finals = messages.filter((message) => message.get('is_final').value !== false);
  return {
    speech: finals.flatMap((message) => {
      const [index, count] = message.get('channel_index').items();
      return readChannel(message.get('channel'), (count?.optionalNumber() ?? 1) > 1 ? index?.text() : undefined);
    }),
  };
};

function readResponse(results: Entry): SegmentDraft[] {
  const channels = results.get('channels').items();
  const utterances = results.get('utterances').items();
  const isMultichannel = channels.length > 1 || utterances.some((utterance) => utterance.get('channel').value);
  if (utterances.length === 0) {
    return channels.flatMap((channel, index) => readChannel(channel, isMultichannel ? String(index) : undefined));
  }
  return utterances.map((utterance) => {
    const speaker = utterance.get(isMultichannel ? 'channel' : 'speaker').optionalText() ?? UNKNOWN_SPEAKER;
    return recognised(utterance, { speaker });
  });
}

function readChannel(channel: Entry, speaker: string | undefined): SegmentDraft[] {
  const [best] = requireList(channel.get('alternatives'));
  if (best === undefined) return [];
  const words = best.get('words').items();
  return joinIntoSegments((words.length > 0 ? words : [best]).map((word) => recognised(word, { speaker })));
}
