import { callTime, HotatoError } from '@hotato/base';
import type { TraceSpan } from '@hotato/core';
import type { Collector } from '../evidence/collector.js';
import { ANSWER_WAIT_SEC } from '../patience.js';
import type { MoveRelay } from './channel.js';
import type { ReplyListener } from './listener.js';

interface Watch {
  readonly channel: MoveRelay;
  readonly listener: ReplyListener;
  readonly collector: Collector;
}

const listTools = (spans: readonly TraceSpan[]): string[] =>
  spans.flatMap(({ type, name = 'an unnamed tool' }) => (type === 'tool_call' ? name : []));

/** Waits until the agent has called the tool that many times in all. It gives the tools that it did call, if it never does. */
export async function awaitTool(
  { channel, listener, collector }: Watch,
  tool: string,
  times: number,
  patienceSec: number = ANSWER_WAIT_SEC,
): Promise<string[] | undefined> {
  const sinceSec = channel.progress.nowSec;
  for (let settledEdges = -1; ; await listener.glance()) {
    const { turns, isSpeaking } = channel.progress;
    const isLast = channel.isOver || listener.measureIdle(sinceSec) >= patienceSec;
    // To be the same every time, a stepped call waits for late spans each time the agent starts or stops speaking.
    const edges = 2 * turns.length - Number(isSpeaking);
    const settles = isLast || (collector.isOutrun && edges > settledEdges);
    const look = async (): Promise<string[][]> => [
      listTools(channel.progress.reportedSpans),
      settles || !collector.isOutrun ? listTools(await collector.poll()) : [],
    ];
    if (hasCalls(await look(), tool, times)) return undefined;
    if (!settles) continue;
    settledEdges = edges;
    await collector.settle();
    const sources = await look();
    if (hasCalls(sources, tool, times)) return undefined;
    if (isLast) return [...new Set(sources.flat())];
  }
}

/** Each source is counted apart, since both may report the same call. */
const hasCalls = (sources: readonly string[][], tool: string, times: number): boolean =>
  sources.some((names) => names.filter((name) => name === tool).length >= times);

interface Absence {
  readonly tool: string;
  readonly times: number;
  readonly called: readonly string[];
  readonly atSec: number;
  /** Whether anything would have reported the call. */
  readonly isWatched: boolean;
  readonly heard: string;
  /** Why the evidence may lack the call. */
  readonly blindSpots: readonly string[];
}

export function neverCalled({ tool, times, called, atSec, isWatched, heard, blindSpots }: Absence): HotatoError {
  if (!isWatched && called.length === 0)
    return new HotatoError(
      'missing_input',
      `waitFor() cannot see whether ${tool} was called, since the line carries only audio. Give callAgent() "evidence", such as otlp().`,
    );
  const verb = blindSpots.length > 0 ? 'was not seen to call' : 'had not called';
  const nextStep = blindSpots.join(' ') || `Check the agent's log. If it is only slow, raise "patience" in waitFor().`;
  const sentences = [
    `The agent ${verb} ${tool}${times > 1 ? ' again' : ''} when waitFor() gave up, at ${callTime(atSec)}.`,
    called.length > 0 ? `It called ${called.join(', ')}.` : 'No tool call was reported.',
    heard,
  ];
  return new HotatoError('call_failed', `${sentences.filter(Boolean).join(' ')}\n${nextStep}`);
}
