import { counted, HotatoError, oneLine, paragraphs, reportProgress, section } from '@hotato/base';
import {
  type Deletion,
  type DeletionOrder,
  type DeletionPlan,
  deleteCalls,
  findLocalUser,
  findMissingAudio,
  hasUnfinishedRemovals,
  type Remains,
  type Store,
} from '@hotato/workspace';

const IDS_SHOWN = 10;

export const listIds = (ids: readonly string[]): string =>
  `${ids.slice(0, IDS_SHOWN).join(', ')}${ids.length > IDS_SHOWN ? `, and ${ids.length - IDS_SHOWN} more` : ''}`;

export function describePlan({ calls }: DeletionPlan): string {
  const days = calls.map(({ day }) => day).sort();
  const when = days[0] === days.at(-1) ? `of ${days[0]}` : `from ${days[0]} to ${days.at(-1)}`;
  return `${counted(calls.length, 'call')} ${when} (${listIds(calls.map(({ id }) => id))})`;
}

export interface Removal extends Deletion {
  /** The calls whose audio was not in this home. */
  readonly missing: readonly string[];
  /** Whether that audio stays listed, for a run in the home that has it. */
  readonly isAudioLeft: boolean;
}

/** Without `yes`, it deletes no more than one call that was named. */
export async function carryOut(
  store: Store,
  plan: DeletionPlan,
  { yes, isNamed, ...order }: Pick<DeletionOrder, 'cause' | 'forget'> & { yes?: boolean; isNamed: boolean },
): Promise<Removal> {
  const missing = findMissingAudio(store, plan);
  const total = plan.calls.length;
  const warning = `The audio of ${listIds(missing)} is not in ${store.home}, so it cannot be removed from here. If it is in another folder, name that with --home.`;
  if (!yes && total > (isNamed ? 1 : 0))
    throw new HotatoError(
      'usage_error',
      `This would delete ${describePlan(plan)} for good, with their audio, words, labels and notes. ${missing.length > 0 ? `${warning} ` : ''}Nothing has been deleted. To go ahead, add --yes.`,
    );
  if (!yes && missing.length > 0) throw new HotatoError('file_not_found', `${warning} If it is lost, add --yes.`);
  const deletion = await deleteCalls(store, plan, {
    ...order,
    actor: findLocalUser(),
    onProgress: (done) => reportProgress(`Deleted ${done} of ${counted(total, 'call')}`),
  });
  return { ...deletion, missing, isAudioLeft: missing.length > 0 && (await hasUnfinishedRemovals(store)) };
}

const listCopies = ({ engine }: Store): string[] => [
  'The files that were ingested, and any copy on the platform or in another workspace.',
  'Backups and exports made before now, and contracts that were downloaded from a page.',
  ...(engine === 'postgres'
    ? ["The words in PostgreSQL's own files and write-ahead log, until the server reuses that space."]
    : []),
];

export const describeRemains = (store: Store, { contracts, sharedWith }: Remains): string | false =>
  section(
    'hotato cannot reach these, so remove them yourself:',
    [
      ...contracts.map((folder) => `The contract ${folder}, and its history in version control.`),
      ...(sharedWith.length > 0 ? [`An audio file that other calls also use: ${listIds(sharedWith)}.`] : []),
      ...listCopies(store),
    ].map(oneLine),
  );

export const toRemainsJson = (store: Store, { contracts, sharedWith }: Remains): object => ({
  not_reached: { contracts, shared_with_calls: sharedWith, other_copies: listCopies(store) },
});

export const describeRemoval = (store: Store, removal: Removal): string =>
  paragraphs(
    removal.deleted.length > 0
      ? `Deleted ${counted(removal.deleted.length, 'call')}: ${listIds(removal.deleted)}.`
      : 'There was no call left to delete.',
    removal.held.length > 0 && `Kept under a legal hold: ${listIds(removal.held)}.`,
    removal.missing.length > 0 &&
      oneLine(
        `The audio of ${listIds(removal.missing)} was not in ${store.home}. If it is elsewhere, it is still there.`,
      ),
    removal.isAudioLeft && 'To remove it, run this again with the --home that holds the audio.',
    removal.deleted.length > 0 && describeRemains(store, removal),
  );

export const toRemovalJson = (store: Store, removal: Removal): object => ({
  deleted: removal.deleted,
  held: removal.held,
  audio_not_found: removal.missing,
  ...toRemainsJson(store, removal),
});
