import { counted, groupBy, indent, oneLine, paragraphs } from '@hotato/base';
import { isSaved, type Pull, type PulledCall } from '@hotato/platforms';

const IDS_SHOWN = 3;
const ID_LENGTH = 60;
const HEADINGS: Readonly<Record<PulledCall['status'], string>> = {
  failed: 'Could not pull',
  skipped: 'Skipped',
  pulled: 'No transcript for',
  kept: 'No transcript for',
};

export function renderPull(pull: Pull): string {
  const { calls, listError } = pull;
  const explained = calls.filter(({ reason }) => reason !== undefined);
  const byReason = groupBy(explained, ({ reason }) => reason);
  return paragraphs(
    oneLine(describeVerdict(pull)),
    ...Array.from(byReason.values(), describeGroup),
    listError && oneLine(`The list broke off, so older calls are missing. ${listError}`),
  );
}

function describeVerdict({ title, folder, since, calls }: Pull): string {
  const period = since === undefined ? '' : ` since ${new Date(since * 1000).toISOString().slice(0, 16)}Z`;
  if (calls.length === 0) return `${title} has no calls${period}. To look further back, raise --since.`;
  const saved = calls.filter(isSaved);
  if (saved.length === 0) return `${title} has ${counted(calls.length, 'call')}${period}, and none could be pulled.`;
  const kept = saved.filter(({ status }) => status === 'kept').length;
  const mono = saved.filter(({ isMono }) => isMono).length;
  const parts = [`${saved.length - kept} new`, kept > 0 && `${kept} already there`, mono > 0 && `${mono} mono`];
  const share = `${saved.length} of ${counted(calls.length, `${title} call`)}${period}`;
  return `Saved ${share} in ${folder} (${parts.filter(Boolean).join(', ')}).`;
}

function describeGroup(calls: readonly PulledCall[]): string {
  const { status, reason = '' } = calls[0] as PulledCall;
  const ids = calls.slice(0, IDS_SHOWN).map(({ id }) => id.slice(0, ID_LENGTH));
  const more = calls.length > IDS_SHOWN ? ` and ${calls.length - IDS_SHOWN} more` : '';
  return `${oneLine(`${HEADINGS[status]} ${ids.join(', ')}${more}:`)}\n${indent(oneLine(reason))}`;
}
