import { counted, HotatoError, paragraphs, table, wholeNumberBetween } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import {
  type CallTerms,
  CONSENTS,
  type Consent,
  findLocalUser,
  type KeepPeriod,
  listHeldCalls,
  listKeepPeriods,
  planRetention,
  type Store,
  setCallTerms,
  setKeepPeriod,
  withStore,
} from '@hotato/workspace';
import { Option } from 'commander';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../../../command.js';
import { toFlag, toNumberParser } from '../../../flags/option.js';
import { addStoreFlags, type StoreFlags, storeFrom } from '../../../flags/store.js';
import { carryOut, describePlan, describeRemoval, listIds, toRemovalJson } from './removal.js';

interface Flags extends StoreFlags {
  readonly keepDays?: number | 'forever';
  readonly agent?: string;
  readonly consent?: Consent;
  readonly legalHold?: boolean;
  readonly liftHold?: boolean;
  readonly apply?: boolean;
  readonly yes?: boolean;
}

const parseDays = toNumberParser({
  ...wholeNumberBetween(1, 36_500),
  wanted: 'a whole number of days from 1, or "forever"',
});

export const fleetRetention: CommandDefinition<Flags> = {
  name: 'fleet retention',
  summary: 'set how long calls are kept, note consent and legal holds, and delete what is due',
  exitCodes: { ...TASK_CODES, 1: 'the audio of the deleted calls is in another home' },
  schema: 'fleet-store.schema.json',
  configure(command) {
    command
      .argument('[calls...]', 'the ids of calls whose consent or hold to show or change')
      .addOption(
        new Option(
          '--consent <state>',
          "record the callers' consent; a call whose consent is withdrawn is due for deletion",
        ).choices(CONSENTS),
      )
      .option('--legal-hold', 'keep the calls from being deleted or redacted')
      .addOption(new Option('--lift-hold', 'end their legal hold').conflicts('legalHold'))
      .option(
        '--keep-days <days>',
        'how many days to keep a call before it is due for deletion, or "forever"',
        (text) => (text === 'forever' ? text : parseDays(text)),
      )
      .option('--agent <id>', 'apply --keep-days to this agent alone')
      .option('--apply', 'delete every call that is due')
      .option('--yes', 'with --apply, confirm the deletion');
    addStoreFlags(command);
  },
  run(flags, ids) {
    refuseIdle(flags, ids);
    return withStore(storeFrom(flags), async (store) => {
      const calls = await saveChanges(store, flags, ids);
      const removal = flags.apply
        ? await carryOut(store, await planRetention(store), { cause: 'retention', yes: flags.yes, isNamed: false })
        : undefined;
      const [periods, held, due] = [
        await listKeepPeriods(store),
        await listHeldCalls(store),
        await planRetention(store),
      ];
      return toOutcome(
        {
          kind: 'fleet-retention',
          periods: periods.map(({ agent, days }) => ({ agent_id: agent, keep_days: days })),
          calls: calls.map(({ callId, consent, isHeld }) => ({ call_id: callId, consent, legal_hold: isHeld })),
          legal_holds: held,
          due: due.calls.map(({ id }) => id),
          ...(removal && toRemovalJson(store, removal)),
        },
        paragraphs(
          calls.length > 0 && tabulateTerms(calls),
          periods.map(describePeriod).join('\n'),
          held.length > 0 && calls.length === 0 && !removal && `Under a legal hold: ${listIds(held)}.`,
          removal && describeRemoval(store, removal),
          due.calls.length > 0
            ? `Due for deletion: ${describePlan(due)}.\nTo delete what is due, run this now and every day: ${hotatoCommand(`fleet retention --apply --yes${store.flags}`)}`
            : !removal &&
                periods.some(({ days }) => days !== null) &&
                `No call is due. To delete those that fall due, run this every day: ${hotatoCommand(`fleet retention --apply --yes${store.flags}`)}`,
        ),
        removal?.isAudioLeft ? 1 : 0,
      );
    });
  },
};

function refuseIdle(flags: Flags, ids: readonly string[]): void {
  const ofCalls = (['consent', 'legalHold', 'liftHold'] as const).find((key) => flags[key] !== undefined);
  const refuse = (message: string): never => {
    throw new HotatoError('usage_error', message);
  };
  if (ofCalls && ids.length === 0) refuse(`${toFlag(ofCalls)} is for calls. Give their ids.`);
  if (flags.keepDays !== undefined && ids.length > 0)
    refuse('--keep-days is for the workspace or an agent, and not for one call. To keep a call, use --legal-hold.');
  if (flags.agent !== undefined && flags.keepDays === undefined)
    refuse('--agent says whose period to set. Add --keep-days.');
  if (flags.apply && (ids.length > 0 || flags.keepDays !== undefined))
    refuse(
      '--apply deletes every call of the workspace that is due. Make your change first, see what is due, and then give --apply alone.',
    );
  if (flags.yes && !flags.apply) refuse('--yes agrees to --apply. Add that, or leave both out.');
}

async function saveChanges(store: Store, flags: Flags, ids: readonly string[]): Promise<CallTerms[]> {
  const { keepDays, agent = null, consent, legalHold, liftHold } = flags;
  if (keepDays !== undefined)
    await setKeepPeriod(store, { agent, days: keepDays === 'forever' ? null : keepDays }, findLocalUser());
  return ids.length > 0
    ? setCallTerms(store, ids, { consent, isHeld: liftHold ? false : legalHold }, findLocalUser())
    : [];
}

const describePeriod = ({ agent, days }: KeepPeriod): string =>
  `${agent === null ? 'Calls' : `Those of ${agent}`} are kept ${days === null ? 'for ever' : `for ${counted(days, 'day')}`}.`;

const tabulateTerms = (calls: readonly CallTerms[]): string =>
  table([
    ['Call', 'Consent', 'Legal hold'],
    ...calls.map(({ callId, consent, isHeld }) => [callId, consent, isHeld ? 'yes' : 'no']),
  ]).join('\n');
