import { HotatoError, rounded } from '@hotato/base';
import type { MeasuredClip } from '../ahead/job.js';
import { findClipAhead } from '../ahead/read-ahead.js';
import type { AudioInput } from '../audio/bytes.js';
import { withAudio } from '../audio/open.js';
import type { AudioStream } from '../audio/stream.js';
import { measureLevels } from '../levels/levels.js';
import { openWaveform } from '../levels/waveform.js';
import { describeChannel, type OpenChannel } from '../speech/channel.js';
import { holdSameAudio } from '../speech/same-audio.js';
import type { Role } from '../speech/speech.js';

export interface Channels {
  readonly callerChannel?: number;
  readonly agentChannel?: number;
}

/** Where one party's audio is. */
export interface Side {
  readonly input: AudioInput;
  readonly channel: number;
  readonly sampleRate: number;
  readonly samples: number;
  readonly durationSec: number;
}

/** One party's audio, measured, while its file is open. */
export interface OpenSide extends OpenChannel {
  readonly side: Side;
  readonly warnings: readonly string[];
}

const CLIPPED_SHARE = 0.002;

export function withSharedFile<T>(
  input: AudioInput,
  { callerChannel, agentChannel }: Channels,
  use: (caller: OpenSide, agent: OpenSide) => T,
): T {
  const caller = callerChannel ?? (agentChannel === 0 ? 1 : 0);
  const agent = agentChannel ?? (caller === 1 ? 0 : 1);
  if (caller === agent) {
    throw new HotatoError('usage_error', `The caller and the agent are both on channel ${caller}. Give each its own.`);
  }
  return withAudio(input, (stream) => {
    if (stream.channels === 1) {
      throw new HotatoError(
        'mono_as_stereo',
        `${stream.name} has one channel, so the caller cannot be told from the agent. Export the call with one party on each channel, or give one file for each party.`,
      );
    }
    const ahead = caller === 0 && agent === 1 ? findClipAhead(input) : undefined;
    const openSide = measureSides(input, stream, [caller, agent], ahead);
    return use(openSide(0, 'caller'), openSide(1, 'agent'));
  });
}

export function withOwnFile<T>(
  input: AudioInput,
  role: Role,
  channel: number | undefined,
  use: (side: OpenSide) => T,
): T {
  return withAudio(input, (stream) => {
    const openSide = measureSides(input, stream, [channel ?? 0, channel ?? Math.min(1, stream.channels - 1)]);
    const first = openSide(0, role);
    if (channel !== undefined || stream.channels === 1) return use(first);
    if (stream.channels === 2 && holdSameAudio(first.channel, openSide(1, role).channel)) return use(first);
    throw new HotatoError(
      'mode_conflict',
      `${stream.name} has ${stream.channels} channels that differ, but was given as the ${role}'s own file. Say which channel is the ${role} (${role}Channel, or --${role}-channel), or give it as the whole call.`,
    );
  });
}

function measureSides(
  input: AudioInput,
  stream: AudioStream,
  pair: readonly [number, number],
  ahead?: MeasuredClip,
): (index: 0 | 1, role: Role) => OpenSide {
  const { name, channels, sampleRate, length } = stream;
  const missing = pair.find((channel) => channel >= channels);
  if (missing !== undefined) {
    throw new HotatoError(
      'usage_error',
      `${name} has no channel ${missing}. Channels count from 0, so its last is ${channels - 1}.`,
    );
  }
  const { levels, clippedShare } = ahead ?? measureLevels(stream, pair);
  const clipping = `${name} is clipped in ${(100 * clippedShare).toFixed(1)} % of its samples. Record at a lower gain.`;
  const warnings = [...stream.warnings, ...(clippedShare > CLIPPED_SHARE ? [clipping] : [])];
  return (index, role) => ({
    side: { input, channel: pair[index], sampleRate, samples: length, durationSec: rounded(length / sampleRate) },
    channel: ahead?.described[role] ?? describeChannel(levels[index], role),
    waveform: openWaveform(stream, pair[index]),
    warnings: index === 0 ? warnings : [],
  });
}
