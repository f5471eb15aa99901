import { oneLine } from '@hotato/base';
import type { AttributedFailure, Layer, Symptom } from '@hotato/ladder';
import type { ChangeJson } from '@hotato/schema';
import { spellValue } from '../text/setting.js';

export const SYMPTOM_NAMES: Readonly<Record<Symptom, string>> = {
  missed_real_interruption: 'Missed interruption',
  false_stop_on_backchannel: 'False stop',
  excess_talk_over: 'Talk-over',
  slow_yield: 'Slow stop',
  endpointing_miss: 'Mistimed answer',
  not_turn_taking: 'Other failure',
  not_scorable: 'Not scorable',
};

export const FIXABILITY_NAMES: Readonly<Record<AttributedFailure['fixability'], string>> = {
  safe_to_patch: 'One step is safe to try',
  needs_human: 'It needs more than a setting',
  insufficient_evidence: 'More evidence is needed',
  do_not_patch: 'Do not move a setting',
};

const LAYERS: Readonly<Record<Layer, string | undefined>> = {
  interruption_detection: 'how the agent detects an interruption',
  endpointing: "how the agent detects the end of the caller's turn",
  unknown_root_cause: undefined,
};

export function nameCause({ failure, confidence }: AttributedFailure): string {
  const layer = LAYERS[failure.layer];
  return layer ? `The likely cause is ${layer} (confidence: ${confidence}).` : 'The cause is not placed in a setting.';
}

export function describeChange({
  field,
  from,
  to,
  direction,
  unit = null,
  from_default: isDefault,
}: ChangeJson): string {
  const before = from === null ? '' : `${spellValue(from, unit)}${isDefault ? ' (the default)' : ''} `;
  const move =
    to === null ? `${direction === 'increase' ? 'raise' : 'lower'} it` : `${before}→ ${spellValue(to, unit)}`;
  return oneLine(`${field}: ${move}`);
}
