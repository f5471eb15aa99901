import { Actions } from '../actions.js';
import { earliest, elapsed, readStamp } from '../clock.js';
import { coerceToText } from '../coerce.js';
import type { Entry } from '../entry.js';
import { type Reader, type SegmentDraft, UNKNOWN_SPEAKER, withoutUndefined } from '../reading.js';
import { isToolMessage, isToolPart, listParts, listToolCalls, readTools } from './chat-tools.js';

const INSTRUCTING_ROLE = /^(system|developer)$/i;
const SILENT_TYPE =
  /^(reasoning|(redacted_)?thinking|agent_config_update|mcp_(list_tools|approval_\w+)|step-start|(input_)?(image|file|document).*)$/;

const WORD_FIELDS = ['text', 'content', 'parts', 'message', 'transcript', 'refusal'] as const;
const STARTS = ['start', 'start_sec', 'start_time', 'start_timestamp'] as const;

const isSilent = (entry: Entry): boolean =>
  SILENT_TYPE.test(coerceToText(entry.get('type').value)) ||
  entry.get('thought').value === true ||
  (entry.has('reasoning_content', 'cache_point') && !entry.has('role'));

const startStamp = (message: Entry): number | undefined =>
  readStamp(message.get('metrics').get('started_speaking_at')) ?? readStamp(message.get('created_at', 'timestamp'));

/** Our own transcript, and chat messages: a list in which each entry has a speaker and some words. */
export const readMessages: Reader = (root) => {
  const list = root.unwrap('transcript').unwrap('segments', 'messages', 'items', 'turns', 'utterances', 'contents');
  if (!list.isList && !list.has('role', 'speaker')) return undefined;
  const actions = new Actions();
  const speech = readChatLog(list.lines(), actions);
  const spans = actions.spans();
  const coverage = speech.length > 0 && keepsToolCalls(root, list.lines()) ? 'whole' : undefined;
  const origin = list.lines().some((message) => message.has(...STARTS)) ? undefined : findFirstStamp(list.lines());
  return { speech, origin, spans: spans.length > 0 || coverage ? spans : undefined, hasOnlyTools: true, coverage };
};

/**
 * A chat log is often saved without its tool calls, so having none shows nothing. A session's own list of typed items
 * would hold them, and so would messages that were saved with their tools, or with a place for calls.
 */
function keepsToolCalls(root: Entry, messages: readonly Entry[]): boolean {
  const isItem = (entry: Entry): boolean =>
    entry.has('type') &&
    (entry.get('type').value === 'message' ? entry.get('content').isList : !entry.has('role', 'speaker', 'text'));
  return (
    messages.every(isItem) || root.get('tools').isList || messages.some((message) => 'tool_calls' in message.record())
  );
}

export function findFirstStamp(messages: readonly Entry[]): number | undefined {
  return earliest(messages.map(startStamp));
}

export function readChatLog(
  messages: readonly Entry[],
  actions: Actions,
  origin = findFirstStamp(messages),
): SegmentDraft[] {
  return messages.flatMap((message) => {
    message.record();
    const start = message.get(...STARTS).optionalNumber() ?? elapsed(origin, startStamp(message));
    if (message.has('role', 'speaker')) actions.noteSpeech();
    readTools(message, actions, start);
    if (message.get('type').value === 'agent_handoff') {
      // The first agent of a LiveKit session arrives as a hand-off from nobody.
      const from = message.get('old_agent_id').optionalText();
      if (from !== undefined) actions.note('handoff', { from, to: message.get('new_agent_id').text() }, start);
      return [];
    }
    const role = message.get('role').optionalText();
    if (INSTRUCTING_ROLE.test(role ?? '') || isToolMessage(message) || isSilent(message)) return [];
    if (role === undefined && (isToolPart(message) || listToolCalls(message).length > 0)) return [];
    const end =
      message.get('end', 'end_sec', 'end_time', 'end_timestamp').optionalNumber() ??
      elapsed(origin, readStamp(message.get('metrics').get('stopped_speaking_at')));
    const speaker = message.get('speaker').optionalText() ?? role ?? UNKNOWN_SPEAKER;
    const followsGap = message.get('follows_gap').value === true || undefined;
    return [{ speaker, role, text: readWords(message), start, end, followsGap, ...readRecognition(message) }];
  });
}

/** Words that hotato recognised must not come back as sure ones. */
function readRecognition(message: Entry): Pick<SegmentDraft, 'isRecognised' | 'words'> {
  if (message.get('is_recognised').value !== true) return {};
  const words = message
    .get('words')
    .items()
    .map((word) => {
      const [start = 0, end = start, confidence] = ['start', 'end', 'confidence'].map((key) =>
        word.get(key).optionalNumber(),
      );
      return withoutUndefined({ text: word.get('text').text(), start, end, confidence });
    });
  return { isRecognised: true, words: message.has('words') ? words : undefined };
}

function readWords(message: Entry): string {
  const fields = WORD_FIELDS.map((key) => message.get(key)).filter(({ exists }) => exists);
  const words = fields.find(({ value }) => value !== '') ?? message.get(...WORD_FIELDS);
  if (words.isList && message.has('content', 'parts')) return listParts(message).flatMap(readPartWords).join(' ');
  if (words.exists) return words.text();
  if (message.has('audio')) return message.get('audio').get('transcript').text();
  if (listToolCalls(message).length > 0 || message.has('function_call')) return '';
  throw message.fault('has no words. Put them under "text" or "content"');
}

function readPartWords(part: Entry): string[] {
  if (typeof part.value === 'string') return [part.value];
  if (isToolPart(part) || isSilent(part)) return [];
  const words = part.get('text', 'transcript', 'refusal', 'content');
  if (!words.exists) throw part.fault('has no "text" or "transcript". If it is audio, turn transcription on');
  return [words.text()];
}
