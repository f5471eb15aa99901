import { HotatoError, quoteCommand } from '@hotato/base';
import { type AssertionRun, findPack, INCONCLUSIVE_POLICIES, PACKS } from '@hotato/conversation';
import { createCall } from '@hotato/core';
import { exitCodeAtTier, requireTier, selectDetails } from '@hotato/findings';
import { HEADER, renderAssertionRun, toAssertJson } from '@hotato/report';
import { runChecks } from '@hotato/run';
import type { AssertRunJson, InconclusivePolicy } from '@hotato/schema';
import { Option } from 'commander';
import type { CommandDefinition } from '../../command.js';
import { addCallFlags, type CallFlags, hearEvidence, listEvidence } from '../../flags/evidence.js';
import { type CheckedOutcome, withResultFlags } from '../../flags/result.js';
import { addTranscribeFlags, type TranscribeFlags, transcriberFrom } from '../../flags/transcribe.js';
import { withTranscription } from '../../output/transcription.js';

interface Flags extends CallFlags, TranscribeFlags {
  readonly assertions?: string;
  readonly pack?: string;
  readonly inconclusivePolicy?: InconclusivePolicy;
}

export const assertRun: CommandDefinition<Flags> = withResultFlags<Flags>({
  name: 'assert run',
  summary: "check one call's transcript, trace and state against a file of assertions",
  schema: 'assert-run.schema.json',
  verifiesContracts: true,
  configure(command) {
    command
      .option('--assertions <file>', 'the assertions, in YAML or JSON')
      .addOption(
        new Option('--pack <name>', 'use a bundled file of assertions in place of --assertions')
          .choices(PACKS)
          .conflicts('assertions'),
      );
    addTranscribeFlags(addCallFlags(command)).addOption(
      new Option(
        '--inconclusive-policy <policy>',
        'whether missing evidence is only reported, fails, or exits 2 (default: as the file says, or else report)',
      ).choices(INCONCLUSIVE_POLICIES),
    );
  },
  async run(flags) {
    const [{ path, shownAs }, policy] = [chooseFile(flags), flags.inconclusivePolicy];
    const transcriber = transcriberFrom(flags);
    const call = (await hearEvidence(flags, transcriber)) ?? createCall({ name: 'no evidence', stack: 'generic' });
    const report = await runChecks([{ kind: 'assertions', path, shownAs, call, policy, names: listEvidence(flags) }]);
    const findings = requireTier(report.findings, flags.minEvidence);
    const details = selectDetails(findings, 'assertion');
    const whole = details[0]?.run as AssertionRun;
    const exitCode = exitCodeAtTier(whole.exitCode, findings, flags.minEvidence);
    const run = { ...whole, exitCode, results: details.map(({ result }) => result) };
    const outcome: CheckedOutcome = {
      exitCode,
      findings,
      name: 'assertions',
      page: { kind: 'Assertions', subject: flags.pack ?? path },
      text: () => renderAssertionRun(run),
      json: (): AssertRunJson => ({ ...HEADER, ...toAssertJson(run) }),
    };
    return withTranscription(outcome, transcriber, call);
  },
});

function chooseFile({ assertions, pack, inconclusivePolicy }: Flags): { path: string; shownAs?: string } {
  if (assertions !== undefined) return { path: assertions };
  if (pack === undefined)
    throw new HotatoError(
      'usage_error',
      `Name the assertions: --assertions FILE, or --pack NAME from ${quoteCommand('assert packs')}.`,
    );
  if (inconclusivePolicy === 'report')
    throw new HotatoError(
      'mode_conflict',
      `A bundled pack never passes on missing evidence. To allow that, copy it with ${quoteCommand(`assert packs ${pack}`)} and edit the copy.`,
    );
  return { path: findPack(pack), shownAs: `hotato/packs/${pack}.yaml` };
}
