import { exitCodeFor, HotatoError, tally } from '@hotato/base';
import { requireTier } from '@hotato/findings';
import { compareTakes, type LabelledCall } from '@hotato/findings/compare';
import { renderCompared, toComparedJson } from '@hotato/report/review';
import type { CommandDefinition } from '../../command.js';
import {
  addLabelFlags,
  addScoringFlags,
  callFrom,
  type LabelFlags,
  labelFrom,
  type ScoringFlags,
} from '../../flags/call.js';
import { parseCallTime } from '../../flags/option.js';
import { withResultFlags } from '../../flags/result.js';

const SIDES = ['before', 'after'] as const;
type SideName = (typeof SIDES)[number];

type Flags = ScoringFlags &
  LabelFlags & { readonly [Key in `${SideName}${'' | 'Caller' | 'Agent'}`]?: string } & {
    readonly [Key in `${SideName}Onset`]?: number;
  };

export const compare: CommandDefinition<Flags> = withResultFlags<Flags>({
  name: 'compare',
  summary: 'compare two recordings of one moment, from before and after a change',
  schema: 'compare.schema.json',
  configure(command) {
    for (const side of SIDES) {
      command
        .option(`--${side} <file>`, `the recording from ${side} the change`)
        .option(`--${side}-caller <file>`, `a recording of the caller alone; use it with --${side}-agent`)
        .option(`--${side}-agent <file>`, `a recording of the agent alone; use it with --${side}-caller`)
        .option(
          `--${side}-onset <seconds>`,
          `when the caller cuts in ${side} the change (default: --onset)`,
          parseCallTime,
        );
    }
    addScoringFlags(addLabelFlags(command, { required: false }));
  },
  run(flags) {
    const takes = compareTakes(takeFrom('before', flags), takeFrom('after', flags));
    const compared = { ...takes, findings: requireTier(takes.findings, flags.minEvidence) };
    const { findings, change } = compared;
    // A take with no verdict leaves the comparison with none, even if the other fails.
    const exitCode = exitCodeFor(tally(change === 'not_scorable' ? [] : findings));
    return {
      exitCode,
      text: () => renderCompared(compared),
      json: () => toComparedJson(compared, exitCode),
      findings,
      name: 'hotato compare',
      page: { kind: 'Comparison', subject: findings[0]?.subject.id ?? '', stack: flags.stack },
    };
  },
});

function takeFrom(side: SideName, flags: Flags): LabelledCall {
  const [stereo, caller, agent] = [flags[side], flags[`${side}Caller`], flags[`${side}Agent`]];
  if (!(stereo ? !caller && !agent : caller && agent))
    throw new HotatoError(
      stereo ? 'mode_conflict' : 'missing_input',
      `Name the take from ${side} the change once: --${side} FILE, or --${side}-caller FILE with --${side}-agent FILE.`,
    );
  const label = labelFrom({ ...flags, onset: flags[`${side}Onset`] ?? flags.onset });
  return { label, call: callFrom({ ...flags, stereo, caller, agent }) };
}
