import { basename, dirname, join } from 'node:path';
import { exists, HotatoError, isRecord, quoteCommand, readJson } from '@hotato/base';
import { findIncidents } from '@hotato/conversation';
import { type Incident, looksSwapped, type Refusal } from '@hotato/core';
import type { InvestigateJson } from '@hotato/schema';
import { type Autopsy, type CallFile, openCall, performAutopsy } from './autopsy.js';
import type { Located } from './saved.js';
import { assessTrust, type Trust } from './trust.js';

export const DEFAULT_STATE = join('.hotato', 'investigate-state.json');

/** One call's autopsy and trust, and whether its moments may be labelled. */
export interface Investigation {
  /** Without the silences that are shorter than was asked for. */
  readonly autopsy: Autopsy;
  readonly trust: Trust;
  readonly origin: InvestigateJson['capture_origin']['kind'];
  /** Why no moment of it may be given a verdict. */
  readonly objection?: Refusal;
}

interface Asked {
  readonly minGapSec: number;
  readonly areChannelsConfirmed: boolean;
  /** Whether this very run got the file from its platform. */
  readonly isPulled: boolean;
}

const SWAPPED: Refusal = {
  reason: 'The channels look swapped, and nobody has confirmed them.',
  nextStep:
    'Listen, and run "investigate" again: with --confirm-channels if they are right, or else with the right --caller-channel.',
};

export const isSilence = ({ kind }: Incident): boolean => kind === 'dead-air' || kind === 'latency-spike';

export function investigateCall(file: CallFile & { readonly input: string }, asked: Asked): Investigation {
  const call = openCall(file);
  const [found, trust] = [performAutopsy(file, call), assessTrust(call)];
  const incidents = found.incidents.filter((each) => !isSilence(each) || each.sizeSec >= asked.minGapSec);
  const isOrderInDoubt = looksSwapped(found) && !asked.areChannelsConfirmed;
  return {
    autopsy: { ...found, incidents },
    trust,
    origin: asked.isPulled ? 'provider_pulled' : isPinned(file.input) ? 'frozen_regression' : 'operator_asserted_local',
    objection: trust.refusal ?? (isOrderInDoubt ? SWAPPED : undefined),
  };
}

/** Whether the caller may have been taken for the agent, and no investigation has settled that. */
export const mayBeSwapped = ({ call, isOrderAccepted }: Located): boolean =>
  !isOrderAccepted && looksSwapped(findIncidents(call));

export function requireSureChannels(incident: Located): void {
  if (!mayBeSwapped(incident)) return;
  throw new HotatoError(
    'not_scorable',
    `The channels of ${incident.call.name} look swapped. Listen, run ${quoteCommand('investigate FILE')} with --confirm-channels or the right --caller-channel, and name a moment of that.`,
  );
}

/** Whether it is the clip of a contract or of a fixture. */
function isPinned(audio: string): boolean {
  const label = join('scenarios', `${basename(audio).replace(/\.example\.\w+$/, '')}.json`);
  return ['contract.json', label].some((part) => exists(join(dirname(audio), '..', part)));
}

/** The number of the next investigation to be kept at `path`. It refuses to replace a file of another kind. */
export function countNextRun(path: string): number {
  if (!/\.json$/i.test(path)) throw new HotatoError('usage_error', '--state needs a name that ends in .json.');
  const held = readIfJson(path);
  if (isRecord(held) && held.kind === 'investigate-state') return Number.isInteger(held.run) ? Number(held.run) + 1 : 1;
  if (!exists(path) || path === DEFAULT_STATE) return 1;
  throw new HotatoError('file_exists', `${path} exists, and is no investigation. Choose another name with --state.`);
}

function readIfJson(path: string): unknown {
  try {
    return readJson(path).value;
  } catch (error) {
    if (error instanceof HotatoError) return undefined;
    throw error;
  }
}
