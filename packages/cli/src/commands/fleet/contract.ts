import { counted, HotatoError, oneLine, paragraphs, reportProgress, section } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { checkId, EXPECTATIONS, type Expectation } from '@hotato/core';
import {
  checkFilter,
  isExpectation,
  labelMoment,
  listWithdrawn,
  type MomentFilter,
  pinAllLabelled,
  pinLabelled,
  requireMoment,
  type Store,
  withStore,
} from '@hotato/workspace';
import { Option } from 'commander';
import { type CommandDefinition, type Outcome, toOutcome } from '../../command.js';
import { addBoundFlags, type LabelFlags, labelFrom, refuseIdleFlags } from '../../flags/call.js';
import { addClipFlags, type ClipFlags, clippingFrom } from '../../flags/pin.js';
import { storeFrom } from '../../flags/store.js';
import { inviteToReplay, reportContract } from '../contract/create.js';
import { blame } from './intake-report.js';
import { addOverruleFlag, addReviewerFlags, type ReviewerFlags, reviewerFrom } from './label.js';
import { addFilterFlags, FILTER_KEYS } from './review.js';

interface Flags extends ReviewerFlags, ClipFlags, Omit<LabelFlags, 'onset' | 'expect'>, MomentFilter {
  readonly fromCandidate?: string;
  readonly labelled?: boolean;
  readonly decision?: Expectation;
  readonly overrule?: boolean;
  readonly id?: string;
  readonly rationale?: string;
  readonly out: string;
}

const ONE_MOMENT_KEYS = [
  'decision',
  'overrule',
  'id',
  'title',
  'turn',
  'maxResponseGap',
  'maxTimeToYield',
  'maxTalkOver',
] as const;

export const fleetContractCreate: CommandDefinition<Flags> = {
  name: 'fleet contract create',
  summary: 'turn one moment, or every labelled one, into a contract',
  exitCodes: { 0: 'done', 2: 'bad input, or a moment that could not be pinned; the others are still pinned' },
  schema: 'fleet-contracts.schema.json',
  configure(command) {
    command
      .option('--from-candidate <id>', 'the moment to pin')
      .addOption(
        new Option(
          '--decision <decision>',
          'give the moment this label first (default: the label that it has)',
        ).choices(EXPECTATIONS),
      )
      .option(
        '--id <id>',
        'a name for the contract, as lower-case words joined by hyphens (default: made from the moment)',
      )
      .option('--labelled', 'pin every labelled moment that has no contract in the folder')
      .option('--out <dir>', 'the folder of contracts', 'contracts')
      .option('--rationale <text>', 'why this is what the agent should do');
    addReviewerFlags(addOverruleFlag(addFilterFlags(addClipFlags(addBoundFlags(command), 'contract'))));
  },
  run(flags) {
    const { fromCandidate, labelled = false } = flags;
    if (labelled === (fromCandidate !== undefined))
      throw new HotatoError(
        labelled ? 'mode_conflict' : 'missing_input',
        'Give either --from-candidate ID for one moment, or --labelled for all.',
      );
    if (labelled) refuseIdleFlags(flags, ONE_MOMENT_KEYS, 'one moment. Use --from-candidate');
    else refuseIdleFlags(flags, FILTER_KEYS, 'choosing among many moments. Use --labelled');
    return withStore(storeFrom(flags), (store) =>
      fromCandidate === undefined ? pinAll(store, flags) : pinOne(store, fromCandidate, flags),
    );
  },
};

async function pinOne(store: Store, id: string, flags: Flags): Promise<Outcome> {
  const reviewer = reviewerFrom(flags);
  const moment = await requireMoment(store, id);
  const decision = flags.decision ?? moment.decision;
  const bounds = isExpectation(decision) ? labelFrom({ ...flags, expect: decision }) : undefined;
  if (flags.id !== undefined) checkId(flags.id);
  const isRelabelled = decision !== moment.decision && moment.incident.failed !== undefined;
  if (isRelabelled) await labelMoment(store, id, { decision, reviewer, overrule: flags.overrule });
  try {
    const { folder, warnings } = await pinLabelled(store, id, { ...flags, ...clippingFrom(flags), bounds, reviewer });
    const outcome = reportContract(folder, { warnings, out: flags.out });
    return { ...outcome, json: () => ({ ...outcome.json(), candidate_id: moment.id, decision }) };
  } catch (error) {
    if (!isRelabelled || !(error instanceof HotatoError)) throw error;
    throw new HotatoError(
      error.code,
      `The moment is now labelled ${decision}, but no contract was written. ${error.message}`,
    );
  }
}

async function pinAll(store: Store, flags: Flags): Promise<Outcome> {
  const { out, force, rationale } = flags;
  await checkFilter(store, flags);
  const pinned = await pinAllLabelled(store, flags, {
    ...{ ...clippingFrom(flags), out, force, rationale, reviewer: reviewerFrom(flags) },
    onProgress: (done, total) => reportProgress(`Pinning: ${done} of ${total}`),
  });
  const withdrawn = await listWithdrawn(store, out);
  if (pinned.length + withdrawn.length === 0)
    throw new HotatoError(
      'missing_input',
      `No such moment is labelled yield, hold or respond. To label some, run: ${hotatoCommand(`serve${store.flags}`)}`,
    );
  const list = (wanted: string): string[] =>
    pinned.flatMap(({ status, folder }) => (status === wanted ? oneLine(folder) : []));
  const [written, kept] = [list('written'), list('kept')];
  const refused = pinned.flatMap((each) => (each.status === 'refused' ? blame(each.momentId, each.reason) : []));
  const warnings = pinned.flatMap((each) =>
    each.status === 'written' ? each.warnings.map((warning) => oneLine(`${each.folder}: ${warning}`)) : [],
  );
  const toJson = <T extends { momentId: string; folder: string }>({ momentId, folder, ...rest }: T): object => ({
    candidate_id: momentId,
    dir: folder,
    ...rest,
  });
  return toOutcome(
    {
      kind: 'fleet-contracts',
      workspace_id: store.workspace,
      contracts: pinned.map(toJson),
      withdrawn: withdrawn.map(toJson),
    },
    paragraphs(
      section(`Wrote ${counted(written.length, 'contract')}`, written) || 'Wrote no contracts.',
      kept.length > 0 && `${counted(kept.length, 'contract')} ${kept.length === 1 ? 'was' : 'were'} there already.`,
      section('Warnings', warnings),
      section('Not pinned', refused),
      section(
        'No longer labelled. Delete each that should not gate a release',
        withdrawn.map(({ folder }) => oneLine(folder)),
      ),
      written.length > 0 &&
        "A contract holds a caller's voice, and its lead-in their earlier turns. Listen before you share it.",
      written.length > 0 && inviteToReplay(out, written.length === 1 ? 'it' : 'them'),
    ),
    refused.length > 0 ? 2 : 0,
  );
}
