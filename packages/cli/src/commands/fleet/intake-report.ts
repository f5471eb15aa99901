import { counted, type ExitCode, oneLine, paragraphs, quoteCommand, section, shellPath } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { type CallFile, judgeOrder, nameCallFile } from '@hotato/triage';
import { type CallRow, fromJson, type Ingested, isAssignedOtherwise, type Store } from '@hotato/workspace';
import { namesChannels } from '../../flags/call.js';
import type { Intake, IntakeFlags } from './intake.js';

const SHOWN = 5;

const withStatus = <Status extends Ingested['status']>({ files }: Intake, status: Status) =>
  files.filter((file): file is Ingested & { status: Status } => file.status === status);

const isUpdated = (ingested: Ingested): boolean => 'isUpdated' in ingested && ingested.isUpdated === true;

const listWarnings = (ingested: Ingested): readonly string[] => ('warnings' in ingested && ingested.warnings) || [];

export const exitCodeOfIntake = (intake: Intake): ExitCode => (withStatus(intake, 'unreadable').length > 0 ? 2 : 0);

/** A reason that names the file itself is not told its name again. */
export function blame(source: string, reason: string): string {
  return oneLine(reason.includes(source) ? reason : `${source}: ${reason}`);
}

const firstFew = (lines: readonly string[]): string[] =>
  lines.length > SHOWN ? [...lines.slice(0, SHOWN), `And ${lines.length - SHOWN} more.`] : [...lines];

export function describeIntake(store: Store, intake: Intake, flags: IntakeFlags): string {
  const stored = withStatus(intake, 'stored');
  const count = (status: Ingested['status'], words: string): string | false => {
    const { length } = withStatus(intake, status);
    return length > 0 && `${length} ${length === 1 ? 'was' : 'were'} ${words}.`;
  };
  const moments = stored.reduce((sum, { call }) => sum + call.critical + call.warning, 0);
  const critical = stored.reduce((sum, { call }) => sum + call.critical, 0);
  const updated = intake.files.filter(isUpdated).length;
  const sentences = [
    stored.length === 0
      ? 'Stored no new calls.'
      : `Stored ${counted(stored.length, 'call')}, with ${counted(moments, 'moment')} to review${moments > 0 ? ` (${critical} critical)` : ''}.`,
    count('known', 'there already'),
    count('moved', 'there already, and moved'),
    updated > 0 && `Updated ${counted(updated, 'stored call')} from the files beside ${updated === 1 ? 'it' : 'them'}.`,
    count('deleted', 'deleted from the workspace earlier, and left out'),
  ];
  return paragraphs(
    intake.isAgentNew && `Added the agent "${flags.agent}" to the workspace "${store.workspace}".`,
    sentences.filter(Boolean).join(' '),
    describeSwap(store, intake, flags),
    describeOtherwiseAssigned(intake, flags),
    section(
      'No verdict',
      firstFew(
        stored.flatMap(({ file, call }) => (call.unscoredReason ? blame(nameCallFile(file), call.unscoredReason) : [])),
      ),
    ),
    section(
      'Warnings',
      firstFew(
        intake.files.flatMap((each) => listWarnings(each).map((warning) => blame(nameCallFile(each.file), warning))),
      ),
    ),
    section(
      'Not stored',
      withStatus(intake, 'unreadable').map(({ file, reason }) => blame(nameCallFile(file), reason)),
    ),
  );
}

const toDiscover = ({ flags }: Store, { paths }: Intake, agent: string): string =>
  hotatoCommand(`fleet discover --agent ${agent} ${paths.map(shellPath).join(' ')}${flags}`);

function describeSwap(store: Store, intake: Intake, flags: IntakeFlags): string | false {
  const { looksSwapped, swapped, callerChannel, agentChannel } = judgeOrder(
    withStatus(intake, 'stored').flatMap(({ call, vote }) => (call.mode === 'stereo' ? vote : [])),
  );
  if (!looksSwapped || namesChannels(flags)) return false;
  const remedy =
    agentChannel === undefined
      ? 'Listen to one, and check which file is which.'
      : `Listen to one. If the agent is on channel ${callerChannel}, run: ${toDiscover(store, intake, flags.agent)} --caller-channel ${agentChannel} --agent-channel ${callerChannel}`;
  return `The channels look swapped, which would make every moment wrong: in ${counted(swapped, 'call')}, the party taken for the caller behaves like the agent. ${remedy}`;
}

function describeOtherwiseAssigned(intake: Intake, flags: IntakeFlags): string | false {
  const calls = withStatus(intake, 'known').flatMap(({ call }) => (isAssignedOtherwise(call, flags) ? call : []));
  const [first] = calls;
  if (!first) return false;
  const place = `the agent "${first.agent}", ${first.release === null ? 'no release' : `the release ${first.release}`} and the origin ${first.origin}`;
  return oneLine(
    `${calls.length === 1 ? `1 call stays under ${place}` : `${calls.length} calls stay where they were, the first under ${place}`}. To move what is stored already, add --reassign.`,
  );
}

function isExaminedOtherwise(call: CallRow, { callerChannel, agentChannel, thresholds = {} }: CallFile): boolean {
  const stored: Readonly<Record<string, unknown>> = fromJson(call.thresholds);
  return (
    (callerChannel ?? call.callerChannel) !== call.callerChannel ||
    (agentChannel ?? call.agentChannel) !== call.agentChannel ||
    Object.entries(thresholds).some(([name, value]) => stored[name] !== value)
  );
}

/** For the commands that leave a stored call as it was examined. */
export function describeIdleSettings(intake: Intake): string | false {
  const { length } = intake.files.filter((each) => 'call' in each && isExaminedOtherwise(each.call, each.file));
  return (
    length > 0 &&
    `The channels or thresholds were not applied to ${counted(length, 'stored call')}. To examine those again, give the same flags to ${quoteCommand('fleet discover --agent AGENT')}.`
  );
}

function toFileJson(ingested: Ingested): object {
  const call = 'call' in ingested ? ingested.call : undefined;
  return {
    source: nameCallFile(ingested.file),
    status: ingested.status,
    call_id: call?.id ?? null,
    recording_id: call?.recordingId ?? null,
    deduped: ingested.status !== 'stored' && ingested.status !== 'unreadable',
    scorable: call ? call.isScored === 1 : null,
    reason: ingested.status === 'unreadable' ? ingested.reason : (call?.unscoredReason ?? null),
    updated: isUpdated(ingested),
    warnings: listWarnings(ingested),
  };
}

/** The fields of a lone file stand at the top too, where the Python tool has them. */
export function toIntakeJson({ workspace }: Store, intake: Intake, { agent }: IntakeFlags): object {
  const calls = intake.files.map(toFileJson);
  const statuses = ['stored', 'known', 'moved', 'deleted', 'unreadable'] as const;
  return {
    workspace_id: workspace,
    agent_id: agent,
    ...(calls.length === 1 && calls[0]),
    counts: Object.fromEntries(statuses.map((status) => [status, withStatus(intake, status).length])),
    calls,
  };
}
