import { HotatoError, oneLine, paragraphs } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import {
  checkName,
  DECISIONS,
  type Decision,
  findLastLabelled,
  findLocalUser,
  isExpectation,
  labelMoment,
  noteMoment,
  type ReviewMoment,
  type Store,
  toCandidateJson,
  undoLabel,
  withStore,
} from '@hotato/workspace';
import { type Command, Option } from 'commander';
import { type CommandDefinition, type Outcome, TASK_CODES, toOutcome } from '../../command.js';
import { addStoreFlags, type StoreFlags, storeFrom } from '../../flags/store.js';
import { describeStaleContract } from './moments.js';

export interface ReviewerFlags extends StoreFlags {
  readonly reviewer?: string;
}

export const addReviewerFlags = (command: Command): Command =>
  addStoreFlags(command.option('--reviewer <name>', 'who you are, for the record (default: your user name)'));

export const addOverruleFlag = (command: Command): Command =>
  command.option('--overrule', "replace another reviewer's label");

export const reviewerFrom = ({ reviewer = findLocalUser() }: ReviewerFlags): string =>
  checkName('a reviewer', reviewer);

const describeDecision = ({ id, decision, reviewer, status }: ReviewMoment): string =>
  oneLine(
    decision
      ? `${id} is ${status} ${status === 'dismissed' ? 'as ' : ''}${decision}, by ${reviewer}.`
      : `${id} is back in the queue.`,
  );

function reportChange(command: string, store: Store, moment: ReviewMoment, text: string): Outcome {
  const { kind: incidentKind, ...fields } = toCandidateJson(moment);
  return toOutcome(
    { kind: `fleet-${command}`, ...fields, incident_kind: incidentKind },
    paragraphs(text, describeStaleContract(store, moment)),
  );
}

export const fleetLabel: CommandDefinition<
  ReviewerFlags & { readonly decision: Decision; readonly note?: string; readonly overrule?: boolean }
> = {
  name: 'fleet label',
  summary: 'say what the agent should have done at a moment, or dismiss it',
  exitCodes: TASK_CODES,
  schema: 'fleet-review.schema.json',
  configure(command) {
    command
      .argument('<id>', "the moment's id")
      .addOption(
        new Option('--decision <decision>', 'the label; "fleet review" lists those that fit each moment')
          .choices(DECISIONS)
          .makeOptionMandatory(),
      )
      .option('--note <text>', 'leave a note with it');
    addReviewerFlags(addOverruleFlag(command));
  },
  run: (flags, [id = '']) =>
    withStore(storeFrom(flags), async (store) => {
      const moment = await labelMoment(store, id, { ...flags, reviewer: reviewerFrom(flags) });
      const next =
        isExpectation(moment.decision) &&
        moment.contract === null &&
        `Next, make it a contract: ${hotatoCommand(`fleet contract create --from-candidate ${moment.id}${store.flags}`)}`;
      return reportChange('label', store, moment, paragraphs(describeDecision(moment), next));
    }),
};

export const fleetNote: CommandDefinition<ReviewerFlags> = {
  name: 'fleet note',
  summary: 'leave a note on a moment',
  exitCodes: TASK_CODES,
  schema: 'fleet-review.schema.json',
  configure: (command) => addReviewerFlags(command.argument('<id>', "the moment's id").argument('<text>', 'the note')),
  run: (flags, [id = '', note = '']) =>
    withStore(storeFrom(flags), async (store) => {
      const moment = await noteMoment(store, id, { note, reviewer: reviewerFrom(flags) });
      return reportChange('note', store, moment, `Left a note on ${moment.id}.`);
    }),
};

export const fleetUndo: CommandDefinition<ReviewerFlags> = {
  name: 'fleet undo',
  summary: 'take back a label of yours',
  exitCodes: TASK_CODES,
  schema: 'fleet-review.schema.json',
  configure: (command) =>
    addReviewerFlags(command.argument('[id]', "the moment's id (default: the one that you labelled last)")),
  run: (flags, [named]) =>
    withStore(storeFrom(flags), async (store) => {
      const reviewer = reviewerFrom(flags);
      const id = named ?? (await findLastLabelled(store, reviewer));
      if (id === undefined)
        throw new HotatoError(
          'usage_error',
          `${reviewer} has no label to undo. If you labelled under another name, give it with --reviewer.`,
        );
      const moment = await undoLabel(store, id, { reviewer });
      return reportChange('undo', store, moment, describeDecision(moment));
    }),
};
