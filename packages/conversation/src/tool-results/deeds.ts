import { anyPhrase } from './phrases.js';

/** Other ways to say that a deed was done, by the words in the name of a tool that does it. */
const WAYS_TO_SAY_DONE: readonly (readonly [tool: RegExp, done: RegExp])[] = [
  [
    anyPhrase('refund|credit|reimburse'),
    anyPhrase(
      'credited|reimbursed|returned to|back (?:in|on) (?:your|the)|(?:charge|payment) (?:was |has been |is )?reversed',
      '(?:expect|should (?:see|have|get)) (?:it|the (?:money|funds|refund|credit))',
    ),
  ],
  [
    anyPhrase('book|reserve|schedule|reschedule'),
    anyPhrase(
      "registered|enrolled|assigned|secured|locked in|put you down|moved to|expect(?:s|ing) you|you(?: are|'re) (?:down for|on the calendar)",
    ),
  ],
  [
    anyPhrase('cancel|unsubscribe|delete|remove'),
    anyPhrase(
      'called off|withdrawn|unsubscribed|deactivated|erased|stopped (?:the|your)|no longer active|gone from',
      "(?:subscription|membership|plan) (?:ends|has ended)|(?:will not|won't) (?:renew|receive)",
    ),
  ],
  [anyPhrase('send'), anyPhrase('dispatched|mailed|posted|shared|went out|in your inbox')],
  [anyPhrase('pay|payment|charge|transfer'), anyPhrase('posted|settled|captured|debited|deposited|moved (?:to|from)')],
  [
    anyPhrase('add|change|create|save|set|submit|update'),
    anyPhrase(
      'stored|attached|registered|activated|assigned|upgraded|downgraded|switched|modified|corrected',
      'set for|welcome|in (?:your |the )?(?:cart|basket)',
    ),
  ],
];

/** `name` is the tool's, as plain words. */
export const listWaysToSayDone = (name: string): RegExp[] =>
  WAYS_TO_SAY_DONE.flatMap(([tool, done]) => (tool.test(name) ? new RegExp(done, 'g') : []));
