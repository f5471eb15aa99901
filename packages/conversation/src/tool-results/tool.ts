import { isRecord } from '@hotato/base';
import { listWaysToSayDone } from './deeds.js';
import { anyPhrase, toWords } from './phrases.js';

/** What a tool is for, going by its name. "Declined" is a failure of `charge_card`, and news from `get_payment`. */
export interface ToolPurpose {
  readonly isLookup: boolean;
  /** It is named for a deed, such as booking or sending. A tool may be neither this nor a lookup. */
  readonly acts: boolean;
  readonly cancels: boolean;
  /** Whether a word, in any form, is in the tool's name. */
  isNamedFor(word: string): boolean;
  /** Puts "done" for words such as "blocked" or "credited", where that is what the tool is there to do. */
  excuseOwnVerb(text: string): string;
  /** A result may repeat what the tool was given, such as the text of a complaint. */
  wasGiven(text: string): boolean;
}

const LOOKUP_VERB =
  /^(get|look ?up|find|search|list|check(?! (in|out)\b)|fetch|query|read|retrieve|track|view|show|describe)\b/;
const LOOKUP_WORD = anyPhrase(
  'get|lookup|find|search|list|fetch|query|retrieve|status|info|details|history|balance|availability|faq|knowledge|kb|rag',
);
const ACTION_WORD = anyPhrase(
  'add|book|cancel|change|charge|create|delete|issue|make|pay|place|process|refund|remove|reschedule|reserve',
  'save|schedule|send|set|submit|transfer|update',
);
const CANCELLING = anyPhrase('cancel\\w*|void|abort|revoke|unsubscribe|delete|remove|stop|end');
const HARSH_VERB =
  /\b(blocked|locked|frozen|suspended|disabled|declined|denied|rejected|expired|reversed|skipped|aborted)\b/g;
const PRESENT: Readonly<Record<string, string>> = { frozen: 'freeze', denied: 'deny', skipped: 'skip' };
const STEM_LENGTH = 5;

const toStem = (word: string): string => word.replace(/(ing|ed|ment|e|s)$/, '').slice(0, STEM_LENGTH);

function isLookup(words: string): boolean {
  if (LOOKUP_VERB.test(words)) return !/ (and|or|then) /.test(words);
  return /^(refund|transfer) (status|history)$/.test(words) || (LOOKUP_WORD.test(words) && !ACTION_WORD.test(words));
}

export function describeTool(name = '', given?: unknown): ToolPurpose {
  const words = toWords(name);
  const stems = new Set(words.split(' ').map(toStem));
  const [firstStem] = stems;
  const texts = new Set(isRecord(given) ? Object.values(given) : []);
  const waysToSayDone = isLookup(words) ? [] : listWaysToSayDone(words);
  return {
    isLookup: isLookup(words),
    acts: !isLookup(words) && ACTION_WORD.test(words),
    cancels: CANCELLING.test(words),
    isNamedFor: (word) => word.length > 2 && stems.has(toStem(word)),
    excuseOwnVerb: (text) =>
      waysToSayDone
        .reduce((said, way) => said.replace(way, 'done'), text)
        .replace(HARSH_VERB, (verb) => (toStem(PRESENT[verb] ?? verb) === firstStem ? 'done' : verb)),
    wasGiven: (text) => texts.has(text),
  };
}
