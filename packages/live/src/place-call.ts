import { checkValue, type OptionRule } from '@hotato/base';
import { haltOnShutdown } from '@hotato/base/shutdown';
import { type CallRecord, type CallSettings, converse } from './converse.js';
import type { Move } from './moves.js';
import { converseOnThread } from './pacer/pacer.js';
import type { Consult } from './progress.js';
import { SAMPLE_RATE } from './samples.js';
import { readDeclared, type Transport } from './transport.js';
import { findDialler } from './transports/endpoint.js';

export const TRANSPORT: OptionRule = {
  accepts: (value) => typeof (value as Transport | undefined)?.connect === 'function',
  wanted: 'a transport, such as twilioStream(url)',
};

export function checkTransport(owner: string, transport: Transport): void {
  checkValue(`The transport of ${owner}`, transport, TRANSPORT);
  checkValue("The transport's sampleRate", transport.sampleRate, SAMPLE_RATE);
}

/** A call to a socket is paced on a thread that nothing else can hold up. A transport that is the user's own code cannot be. */
export async function placeCall(
  transport: Transport,
  moves: readonly Move[],
  settings: CallSettings,
  consult?: Consult,
): Promise<CallRecord> {
  await haltOnShutdown();
  const route = transport.isStepped ? undefined : findDialler(transport);
  if (!route) return converse(transport, moves, settings, consult);
  const endpoint = await route.locate(AbortSignal.timeout(Math.ceil(1000 * settings.timeoutSec)), settings.callId);
  await haltOnShutdown();
  return converseOnThread({ about: readDeclared(transport), endpoint, moves, settings }, route.askTest, consult);
}
