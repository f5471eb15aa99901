import { HotatoError, paragraphs, quoteCommand } from '@hotato/base';
import { isSaved } from '@hotato/platforms';
import { renderPull, toPullJson } from '@hotato/report';
import type { Platform } from '@hotato/schema';
import { type Command, Option } from 'commander';
import { type CommandDefinition, INCIDENT_CODES, type Outcome } from '../../command.js';
import { addThresholdFlag } from '../../flags/call.js';
import { addSpeakerFlags, speakersFrom } from '../../flags/speakers.js';
import { writeDemoCalls } from '../first-run/demo-calls.js';
import { scanFolder } from '../triage/scan.js';
import { addTriageFlags } from '../triage/shared.js';
import { addSavingFlags, addSelectionFlags, type PullFlags, stackOption } from './flags.js';
import { afterPull, type ExaminingFlags, pullUnder, toExaminingFlags } from './shared.js';

interface Flags extends Omit<PullFlags, 'stack'>, ExaminingFlags {
  readonly stack?: PullFlags['stack'];
  readonly demo?: boolean;
}

const PULLING = 'stack since limit agentId callId apiKey accountSid baseUrl allowMono callerChannel maxMb'.split(' ');
const noteDemo = (): string =>
  `These are bundled, synthetic calls with a bad agent. For your own, name your platform, as in ${quoteCommand('sweep --stack vapi')}.`;

const addSweepFlags = (command: Command): Command =>
  addSpeakerFlags(addSavingFlags(addThresholdFlag(addTriageFlags(addSelectionFlags(command)))));

export const sweep: CommandDefinition<Flags> = {
  name: 'sweep',
  summary: "download a platform's recent calls, and scan them",
  exitCodes: INCIDENT_CODES,
  configure(command) {
    command
      .addOption(stackOption())
      .addOption(new Option('--demo', 'scan bundled calls instead, with no key').conflicts(PULLING));
    addSweepFlags(command);
  },
  async run({ stack, demo, ...flags }) {
    if (stack) return pullAndScan({ ...flags, stack });
    if (!demo) throw new HotatoError('usage_error', 'Name a platform with --stack, or try --demo.');
    const examining = toExaminingFlags(flags);
    const scanned = await scanFolder(writeDemoCalls(flags.out, 'before').folder, examining);
    return { ...scanned, text: () => paragraphs(noteDemo(), scanned.text()) };
  },
};

export const defineHealth = (stack: Platform): CommandDefinition<Omit<Flags, 'stack' | 'demo'>> => ({
  name: `${stack} health`,
  summary: "download this platform's recent calls, and scan them",
  exitCodes: INCIDENT_CODES,
  configure: addSweepFlags,
  run: (flags) => pullAndScan({ ...flags, stack }),
});

async function pullAndScan(flags: PullFlags & ExaminingFlags): Promise<Outcome> {
  const examining = toExaminingFlags(flags);
  // A wrong diariser is refused before any download.
  speakersFrom(flags);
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
