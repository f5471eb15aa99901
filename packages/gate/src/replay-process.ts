import { json } from 'node:stream/consumers';
import { replayContracts, verifyContracts } from '@hotato/contracts';
import type { ExitCode } from '@hotato/core';
import { type LiveRequest, replaySettingsOf } from './live-request.js';
import { reportError, reportVerdicts } from './report.js';
import type { GateRequest } from './request.js';
import { replaySuite } from './suite.js';

async function replayGate({ suite, contracts, results, live }: GateRequest): Promise<ExitCode> {
  try {
    const settings = replaySettingsOf(live as LiveRequest);
    const run = suite && (await replaySuite(suite, settings));
    const verified = contracts === undefined ? undefined : await replayContracts(verifyContracts(contracts), settings);
    return reportVerdicts(run, verified, results);
  } catch (error) {
    return reportError(error, results);
  }
}

// An event loop that runs dry must not look like a pass.
process.exitCode = 2;
void json(process.stdin).then(async (request) => {
  process.exitCode = await replayGate(request as GateRequest);
});
