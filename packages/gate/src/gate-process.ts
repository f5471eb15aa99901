import { json } from 'node:stream/consumers';
import { type ExitCode, exitCodeFor, exitWhenPrinted, tally, withProgress } from '@hotato/base';
import { findTrustedKeys, readTrustedKeys, withTrustedKeys } from '@hotato/contracts';
import { exitCodeForContracts, type Finding, requireTier } from '@hotato/findings';
import { renderContracts, renderRun, renderTiers } from '@hotato/report';
import { saveGateFindings } from '@hotato/reporters';
import { runChecks, type Source, titleSuite, withAgent } from '@hotato/run';
import { print, reportError } from './print.js';
import type { GateRequest } from './request.js';

async function runGate({
  suite,
  contracts,
  trustedKeys,
  results,
  minEvidence,
  live: asked,
}: GateRequest): Promise<ExitCode> {
  const sources: Source[] = [
    ...(suite ? [{ kind: 'fixtures', ...suite } as const] : []),
    ...(contracts === undefined ? [] : [{ kind: 'contracts', roots: [contracts] } as const]),
  ];
  const keys = trustedKeys === undefined ? findTrustedKeys() : readTrustedKeys(trustedKeys);
  const report = await withProgress(() =>
    withAgent(asked, (live) => withTrustedKeys(keys, () => runChecks(sources, { live }))),
  );
  const findings = requireTier(report.findings, minEvidence);
  const from = (wanted: string): Finding[] => findings.filter(({ subject }) => subject.source === wanted);
  if (suite) print(renderRun(from('fixture'), titleSuite(suite)));
  if (contracts !== undefined) print(renderContracts(from('contract'), contracts));
  print(renderTiers(findings, minEvidence));
  saveGateFindings(findings, results);
  return Math.max(
    suite ? exitCodeFor(tally(from('fixture'))) : 0,
    contracts === undefined ? 0 : exitCodeForContracts(from('contract')),
  ) as ExitCode;
}

// An event loop that runs dry must not look like a pass.
process.exitCode = 2;
void json(process.stdin).then(async (request) => {
  process.exitCode = await runGate(request as GateRequest).catch(reportError);
  exitWhenPrinted();
});
