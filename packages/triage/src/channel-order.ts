import type { Autopsy } from './autopsy.js';

/** What a folder's calls say, together, of which channel is which. */
export interface ChannelOrder {
  /** How many calls lean toward the order that they were read in, and how many toward the other. */
  readonly asRead: number;
  readonly swapped: number;
  readonly looksSwapped: boolean;
  /** How many look swapped by themselves, as in a folder from two recorders. */
  readonly clearlySwapped: number;
  /** The channel that was read as the agent, if every call is one file and has it on the same one. */
  readonly agentChannel?: number;
  /** The same, for the caller. */
  readonly callerChannel?: number;
}

export const toOrderVote = ({ order, audio: { sides } }: Autopsy): OrderVote => ({
  hint: order,
  channels: sides.caller.input === sides.agent.input ? [sides.caller.channel, sides.agent.channel] : undefined,
});

export interface OrderVote {
  readonly hint: Autopsy['order'];
  readonly channels?: readonly [caller: number, agent: number];
}

/** One recorder made the folder, so many weak hints that agree outweigh the few calls in which the caller talks most. */
export function judgeOrder(votes: readonly OrderVote[]): ChannelOrder {
  const swapped = votes.filter(({ hint }) => hint?.isSwapped);
  const asRead = votes.filter(({ hint }) => hint?.isSwapped === false).length;
  const clearlySwapped = swapped.filter(({ hint }) => hint?.isStrong).length;
  const isEnough = swapped.length >= 3 || clearlySwapped > 0;
  const [callerChannel, agentChannel] = votes.every(({ channels }) => channels) ? (votes[0]?.channels ?? []) : [];
  return {
    asRead,
    swapped: swapped.length,
    looksSwapped: isEnough && swapped.length > 2 * asRead && 3 * swapped.length >= votes.length,
    clearlySwapped,
    callerChannel,
    agentChannel,
  };
}
