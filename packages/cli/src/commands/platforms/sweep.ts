import { paragraphs } from '@hotato/base';
import { isSaved } from '@hotato/platforms';
import { renderPull, toPullJson } from '@hotato/report';
import type { Platform } from '@hotato/schema';
import type { Command } from 'commander';
import { type CommandDefinition, INCIDENT_CODES, type Outcome } from '../../command.js';
import { addThresholdFlag } from '../../flags/call.js';
import { scanFolder } from '../triage/scan.js';
import { addTriageFlags } from '../triage/shared.js';
import { addSavingFlags, addSelectionFlags, type PullFlags, stackOption } from './flags.js';
import { afterPull, type ExaminingFlags, examiningFlagsOf, pullUnder } from './shared.js';

type Flags = PullFlags & ExaminingFlags;

const addSweepFlags = (command: Command): Command =>
  addSavingFlags(addThresholdFlag(addTriageFlags(addSelectionFlags(command))));

export const sweep: CommandDefinition<Flags> = {
  name: 'sweep',
  summary: "pull a platform's recent calls, and scan them",
  exitCodes: INCIDENT_CODES,
  configure(command) {
    addSweepFlags(command.addOption(stackOption().makeOptionMandatory()));
  },
  run: pullAndScan,
};

export const defineHealth = (stack: Platform): CommandDefinition<Omit<Flags, 'stack'>> => ({
  name: `${stack} health`,
  summary: 'pull recent calls, and scan them',
  exitCodes: INCIDENT_CODES,
  configure: addSweepFlags,
  run: (flags) => pullAndScan({ ...flags, stack }),
});

async function pullAndScan(flags: Flags): Promise<Outcome> {
  const examining = examiningFlagsOf(flags);
  const pulled = await pullUnder(flags.out, flags);
  const recordings = pulled.calls.filter(isSaved).map(({ audio }) => audio);
  if (recordings.length === 0)
    return { exitCode: 2, text: () => renderPull(pulled), json: () => ({ ...toPullJson(pulled), exit_code: 2 }) };

  // Only this period's calls are scanned, though the folder also holds those of earlier sweeps.
  const scanned = await scanFolder(pulled.folder, examining, recordings.sort());
  const isComplete = pulled.listError === undefined && pulled.calls.every(({ status }) => status !== 'failed');
  if (!flags.failOn || isComplete || scanned.exitCode !== 0) return afterPull(pulled, scanned);
  const doubt = 'Some calls could not be pulled, so --fail-on cannot pass.';
  return afterPull(pulled, { ...scanned, exitCode: 2, text: () => paragraphs(scanned.text(), doubt) });
}
