// Chosen for the built-in recogniser, on other sentences than the benchmark's: see `npm run bench -- said`.

/** How unlike a phrase some words sound, from 0 to about 1. */
export const DISTANCE = {
  /** They may be the phrase in another spelling. */
  same: 0.2,
  /** They may be the phrase misheard. */
  close: 0.42,
  /** They are worth weighing, where the audio can be weighed. */
  weighed: 0.55,
} as const;

/** The recogniser's confidence in a word. */
export const CONFIDENCE = {
  /** It is taken to be right. */
  sure: 0.85,
  /** No near miss could be as likely. */
  needsNoWeighing: 0.7,
  /** Below this, a word that was looked for is not taken as said. */
  least: 0.25,
  /** In a segment that averages less, the recogniser was lost, and even its sure words are often wrong. */
  lost: 0.72,
  /** Words that average less may be others that sound a little like them. */
  unsure: 0.65,
  /** Words that average less are too little to go on. */
  guess: 0.5,
  /** Words that average less may stand for anything. */
  garbled: 0.35,
} as const;

/** By how much one reading's log-probability exceeds another's. */
export const LEAD = {
  /** Of a phrase over the recognised words, for it to be in the right place. */
  inPlace: -1,
  /** Of recognised words over their near misses, for them to stand. */
  found: 0.5,
  /** Of a value that was not recognised over its near misses, for it to have been said. */
  won: 1,
  /** The same, for it not to have been. */
  beaten: -3.5,
  /** The same, where what was recognised in its place is no value either. */
  beatenInDoubt: -7,
  /** There, a near miss is set back by this much if it is shorter, since fewer words always weigh more. */
  forAWordLess: 2,
  /** A longer number is put forward by this much, where a word such as "to" may be its extra digit. */
  forAHomophone: 3,
  /** Of a value of one, two, or more words over the recognised ones. A recogniser prefers "for" to "four". */
  allowed: [0, -2.5, -8],
  /** Of a phrase over the recognised words, for it to be out of the question. A longer one has more to lose. */
  implausible: -6,
  implausibleForEachSound: -0.6,
} as const;
