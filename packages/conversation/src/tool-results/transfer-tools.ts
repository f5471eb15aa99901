const TO_A_PERSON =
  /^(hand_?off|(transfer|forward)_?call|(transfer|escalate)_?to_?(human|agent|live|operator|supervisor|manager|support|number))/i;
/** `transfer_to_billing` hands the call to another agent, but `transfer_to_savings` moves money. */
const TO_ANYTHING = /^transfer(_?to|$)/i;
/** Such as `handoff_notes`, but not `handoff_with_notes`. */
const ABOUT_A_TRANSFER = /(?<!with.*)(notes?|summary|status|history|availability|callback)$/i;

/** Whether a tool's name alone shows that it transfers the call. */
export const isTransferTool = (name = ''): boolean => TO_A_PERSON.test(name) && !ABOUT_A_TRANSFER.test(name);

/** Whether a tool may be the one behind a handoff that the trace shows. */
export const mayBeTransferTool = (name = ''): boolean =>
  (TO_A_PERSON.test(name) || TO_ANYTHING.test(name)) && !ABOUT_A_TRANSFER.test(name);
