import type { Actions } from '../actions.js';
import type { Entry } from '../entry.js';
import type { SegmentDraft, SpanDraft } from '../reading.js';

const UNANSWERED = ['no-answer', 'busy', 'voicemail', 'failed', 'cancelled'];
const FORWARDED = /^assistant-forwarded-call$|forwarding-phone-number$|hook-executed-transfer$/;
const FORWARDING_FAILED = /^call\.forwarding\.|error-(warm-)?transfer|before-warm-transfer|warm-transfer-attempt/;
/** Vapi's own names for the tools that change a squad's assistant. */
const SQUAD_TOOL = /^(handoff|transfer_?call|transfer_to)/i;
/** A history whose first words come later than this may have lost earlier ones. */
const OPENING_SEC = 5;

const listAssistants = (call: Entry): (string | undefined)[] =>
  call
    .get('artifact')
    .get('assistantActivations')
    .items()
    .map((activation) => activation.get('assistantName', 'assistantId').optionalText());

export function readHandoffs(call: Entry, actions: Actions, duration: number | undefined): void {
  const assistants = listAssistants(call);
  for (const [index, to] of assistants.slice(1).entries()) actions.note('handoff', { from: assistants[index], to });

  const reason = call.get('endedReason').optionalText() ?? '';
  const transfers = call.get('artifact').get('transfers').items();
  const readDestination = (owner: Entry): unknown => owner.get('destination').get('number', 'sipUri').value;
  for (const transfer of transfers) {
    const status = transfer.get('status').optionalText();
    if (status === undefined ? FORWARDING_FAILED.test(reason) : UNANSWERED.includes(status)) continue;
    const isKnown = status !== undefined || FORWARDED.test(reason);
    actions.note('handoff', { to: readDestination(transfer), status: isKnown ? undefined : 'initiated' });
  }
  if (transfers.length === 0 && FORWARDED.test(reason))
    actions.conclude('handoff', { to: readDestination(call) }, duration);
}

/**
 * By default, a squad's record keeps only what its last assistant was given. It is whole if it was asked to be, or if
 * it still has both the opening of the call and the tool call behind each change of assistant.
 */
export function isTrimmed(call: Entry, speech: readonly SegmentDraft[], spans: readonly SpanDraft[]): boolean {
  const changes = listAssistants(call).length - 1;
  const owners = [call, call.get('call')];
  const mayHaveChanged = changes > 0 || (changes < 0 && owners.some((owner) => owner.has('squadId', 'squad')));
  if (!mayHaveChanged || owners.some(asksForFullHistory)) return false;
  const handoffs = spans.filter(({ name }) => SQUAD_TOOL.test(name ?? ''));
  return handoffs.length < changes || (speech[0]?.start ?? Infinity) > OPENING_SEC;
}

function asksForFullHistory(call: Entry): boolean {
  const squad = call.get('squad');
  const owners = [
    call,
    squad,
    squad.get('membersOverrides'),
    call.get('squadOverrides'),
    call.get('assistantOverrides'),
    call.get('assistant'),
  ];
  const settings = owners.map((owner) => owner.get('artifactPlan').get('fullMessageHistoryEnabled').value);
  return settings.includes(true) && !settings.includes(false);
}
