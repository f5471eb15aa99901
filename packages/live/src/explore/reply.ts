import { rounded } from '@hotato/base';
import { lengthOf, type Span, type Trace } from '@hotato/core';
import type { CallRecord } from '../converse.js';
import { isShortReply, PATIENCE } from '../patience.js';

/** Speech with no stop in it, and the silence before it. */
interface Stretch {
  readonly silenceSec: number;
  readonly lengthSec: number;
  /** Set if a tool works in that silence, with its name if that is known. */
  readonly tool?: { readonly name?: string };
}

/** One reply of the agent's, as it was in one call. */
export type ReplyShape = readonly Stretch[];

/** With no trace to go by, a silence this long is taken for a tool's work. One before a reply includes the agent's own delay. */
const TOOL_SILENCE_SEC = { before: 2, inside: 1.5 } as const;

export const measureSpoken = (reply: ReplyShape): number =>
  rounded(reply.reduce((sum, each) => sum + each.lengthSec, 0));

/** The longest stop inside these replies. */
export const findLongestStop = (replies: readonly ReplyShape[]): number =>
  Math.max(0, ...replies.flatMap((reply) => reply.slice(1).map(({ silenceSec }) => silenceSec)));

/** How much more there is of the stretch that the agent is in once it has spoken that much. */
export function measureRest(reply: ReplyShape, spokenSec: number): number {
  const ends = reply.map((_, index) => measureSpoken(reply.slice(0, index + 1)));
  return (ends.find((endSec) => endSec > spokenSec) ?? spokenSec) - spokenSec;
}

/** The agent's speech between the end of a question, or the start of the call, and `untilSec`. */
export function readReply(
  { turns }: CallRecord,
  question: Span | undefined,
  untilSec = Infinity,
  trace?: Trace,
): ReplyShape {
  const own = turns.filter(({ start, end }) => end > (question?.end ?? 0) && start < untilSec);
  return own.map((speech, index) => {
    const silence = { start: (own[index - 1] ?? question ?? { end: speech.start }).end, end: speech.start };
    return {
      silenceSec: rounded(Math.max(0, lengthOf(silence))),
      lengthSec: rounded(Math.min(speech.end, untilSec) - speech.start),
      tool: findTool(silence, index === 0, trace),
    };
  });
}

function findTool(silence: Span, isBefore: boolean, trace: Trace | undefined): Stretch['tool'] {
  const tools = trace?.spans.filter(({ type }) => type === 'tool_call') ?? [];
  const isKnown = tools.length > 0 || trace?.coverage === 'whole';
  if (!isKnown || trace?.hasOwnClock || tools.some(({ start }) => start === undefined))
    return lengthOf(silence) >= TOOL_SILENCE_SEC[isBefore ? 'before' : 'inside'] ? {} : undefined;
  const tool = tools.find(({ start = 0, end = start }) => start < silence.end && end >= silence.start);
  return tool && { name: tool.name };
}

/** One short stretch after a long silence may be a tool's result. Several are an agent that prompts a silent caller. */
export function withoutPrompts(reply: ReplyShape): ReplyShape {
  const mayBePrompt = ({ silenceSec, lengthSec, tool }: Stretch, index: number): boolean =>
    index > 0 && silenceSec > PATIENCE.stopSec && isShortReply({ start: 0, end: lengthSec }) && !tool?.name;
  const kept = reply.findLastIndex((stretch, index) => !mayBePrompt(stretch, index)) + 1;
  return reply.length - kept > 1 ? reply.slice(0, kept) : reply;
}

/** A later reply with the tools where the first had them, unless it is too unlike that one to say. */
export function copyTools(first: ReplyShape, later: ReplyShape): ReplyShape | undefined {
  const hasToolInside = first.slice(1).some(({ tool }) => tool);
  if (later.length === 0 || (hasToolInside && later.length !== first.length)) return undefined;
  return later.map((stretch, index) => ({ ...stretch, tool: first[index]?.tool }));
}
