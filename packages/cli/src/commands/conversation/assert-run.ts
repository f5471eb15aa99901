import { contractVerdictOf } from '@hotato/contracts';
import { INCONCLUSIVE_POLICIES, type InconclusivePolicy, readAssertionFile, runAssertions } from '@hotato/conversation';
import { createCall } from '@hotato/core';
import { pageOfAssertions } from '@hotato/page';
import { HEADER, renderAssertionRun, toAssertJson } from '@hotato/render';
import { checksOfAssertions } from '@hotato/results';
import { Option } from 'commander';
import type { CommandDefinition } from '../../command.js';
import { addCallFlags, type CallFlags, evidenceFrom } from '../../flags/evidence.js';
import { withResultFlags } from '../../flags/result.js';

interface Flags extends CallFlags {
  readonly assertions: string;
  readonly inconclusivePolicy?: InconclusivePolicy;
}

export const assertRun: CommandDefinition<Flags> = withResultFlags<Flags>({
  name: 'assert run',
  summary: 'run a file of assertions on the evidence of one call',
  configure(command) {
    addCallFlags(command.requiredOption('--assertions <file>', 'the assertions, in YAML or JSON')).addOption(
      new Option(
        '--inconclusive-policy <policy>',
        "what missing evidence does (default: the file's, else report)",
      ).choices(INCONCLUSIVE_POLICIES),
    );
  },
  run(flags) {
    const file = readAssertionFile(flags.assertions);
    const call = evidenceFrom(flags) ?? createCall({ name: 'no evidence', stack: 'generic' });
    const run = runAssertions({ ...file, policy: flags.inconclusivePolicy ?? file.policy }, call, {
      defaultPolicy: 'report',
      verifyContract: (folder) => contractVerdictOf(folder),
    });
    return {
      exitCode: run.exitCode,
      text: () => renderAssertionRun(run),
      json: () => ({ ...HEADER, ...toAssertJson(run) }),
      report: () => ({
        name: 'assertions',
        checks: checksOfAssertions(run, call, flags.assertions),
        page: (options) => pageOfAssertions(run, call, flags.assertions, options),
      }),
    };
  },
});
