import { counted, type ExitCode, HotatoError, paragraphs, reportProgress, section } from '@hotato/base';
import {
  findLocalUser,
  listCallIds,
  listWorstOfCalls,
  MOST_MOMENTS,
  rediscover,
  requireAgent,
  type Store,
  toCandidateJson,
  withStore,
} from '@hotato/workspace';
import { type CommandDefinition, type Outcome, toOutcome } from '../../command.js';
import { refuseIdleFlags } from '../../flags/call.js';
import { storeFrom } from '../../flags/store.js';
import { addIntakeFlags, INTAKE_CODES, type Intake, type IntakeFlags, takeIn } from './intake.js';
import { blame, describeIdleSettings, describeIntake, exitCodeOfIntake, toIntakeJson } from './intake-report.js';
import { describeQueue, SHOWN_MOMENTS } from './moments.js';

/** A part of what a command has to say. */
interface Part {
  readonly text: string | false;
  readonly json?: object;
  readonly exitCode?: ExitCode;
}

export const fleetDiscover: CommandDefinition<IntakeFlags> = {
  name: 'fleet discover',
  summary: 'examine calls again, and list their moments',
  exitCodes: INTAKE_CODES,
  schema: 'fleet-calls.schema.json',
  configure(command) {
    addIntakeFlags(
      command.argument('[paths...]', "recordings, or folders of them (default: the agent's stored calls)"),
    );
  },
  run(flags, paths) {
    if (paths.length === 0) return discoverStored(flags);
    return takeIn(paths, flags, async (store, intake) => {
      const known = listIds(intake.files.filter(({ status }) => status !== 'stored'));
      const fresh = new Set(listIds(intake.files.filter(({ status }) => status === 'stored')));
      const again = await examineAgain(
        store,
        known.filter((id) => !fresh.has(id)),
        flags,
      );
      const candidates = await listCandidates(store, listIds(intake.files));
      return join('fleet-discover', [reportIntake(store, intake, flags), again, candidates]);
    });
  },
};

export const fleetRun: CommandDefinition<IntakeFlags & { readonly recordings: readonly string[] }> = {
  name: 'fleet run',
  summary: 'add recorded calls to the workspace, and list their worst moments',
  exitCodes: INTAKE_CODES,
  schema: 'fleet-calls.schema.json',
  configure(command) {
    addIntakeFlags(command.requiredOption('--recordings <paths...>', 'recordings, or folders of them'));
  },
  run: (flags) =>
    takeIn(flags.recordings, flags, async (store, intake) =>
      join('fleet-run', [
        reportIntake(store, intake, flags),
        { text: describeIdleSettings(intake) },
        await listCandidates(store, listIds(intake.files)),
      ]),
    ),
};

function discoverStored(flags: IntakeFlags): Promise<Outcome> {
  refuseIdleFlags(
    flags,
    ['reassign', 'diarize', 'diarizer', 'callerSpeaker', 'agentSpeaker'],
    'recordings that are named. Name some',
  );
  return withStore(storeFrom(flags), async (store) => {
    await requireAgent(store, flags.agent);
    const ids = await listCallIds(store, flags);
    if (ids.length === 0) {
      const among = (flags.release ?? flags.origin) === undefined ? '' : ' of that release and origin';
      throw new HotatoError(
        'missing_input',
        `The agent "${flags.agent}" has no stored calls${among}. Name recordings, or folders of them.`,
      );
    }
    const about = { text: false, json: { workspace_id: store.workspace, agent_id: flags.agent } } as const;
    return join('fleet-discover', [about, await examineAgain(store, ids, flags), await listCandidates(store, ids)]);
  });
}

const listIds = (files: Intake['files']): string[] => [
  ...new Set(files.flatMap((file) => ('call' in file ? file.call.id : []))),
];

const join = (kind: string, parts: readonly Part[]): Outcome =>
  toOutcome(
    Object.assign({ kind }, ...parts.map(({ json }) => json)),
    paragraphs(...parts.map(({ text }) => text)),
    parts.some(({ exitCode }) => exitCode === 2) ? 2 : 0,
  );

const reportIntake = (store: Store, intake: Intake, flags: IntakeFlags): Part => ({
  text: describeIntake(store, intake, flags),
  json: toIntakeJson(store, intake, flags),
  exitCode: exitCodeOfIntake(intake),
});

async function examineAgain(store: Store, ids: readonly string[], flags: IntakeFlags): Promise<Part> {
  const { callerChannel, agentChannel, threshold: thresholds } = flags;
  const outcomes = await rediscover(store, ids, {
    ...{ callerChannel, agentChannel, thresholds, actor: findLocalUser() },
    stack: flags.stack === 'generic' ? undefined : flags.stack,
    onProgress: (done, total) => reportProgress(`Examining: ${done} of ${total}`),
  });
  const count = (wanted: string): number => outcomes.filter(({ status }) => status === wanted).length;
  const faults = outcomes.flatMap((each) => (each.status === 'unreadable' ? each : []));
  return {
    text: paragraphs(
      count('examined') > 0 && `Examined ${counted(count('examined'), 'stored call')} again. Every label stands.`,
      count('altered') > 0 && `Left out ${counted(count('altered'), 'call')} whose audio was redacted or removed.`,
      section(
        'Not examined',
        faults.map(({ callId, reason }) => blame(callId, reason)),
      ),
    ),
    json: {
      examined_again: count('examined'),
      redacted: count('altered'),
      not_examined: faults.map(({ callId, reason }) => ({ call_id: callId, reason })),
    },
    exitCode: faults.length > 0 ? 2 : 0,
  };
}

async function listCandidates(store: Store, ids: readonly string[]): Promise<Part> {
  const { moments, total } = await listWorstOfCalls(store, ids, MOST_MOMENTS);
  const heading = `${ids.length === 1 ? 'This call has' : 'These calls have'} ${total === 0 ? 'no moments' : counted(total, 'moment')} to review.`;
  return {
    text: ids.length > 0 && describeQueue(store, heading, moments.slice(0, SHOWN_MOMENTS)),
    json: { candidate_count: total, candidates: moments.map(toCandidateJson) },
  };
}
