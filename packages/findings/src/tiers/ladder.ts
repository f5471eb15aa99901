/** How much stands behind a verdict, weakest first. Each includes those before it. */
export const TIERS = ['none', 'asserted', 'measured', 'paired', 'attested'] as const;
export type Tier = (typeof TIERS)[number];

export const isBelow = (tier: Tier, wanted: Tier): boolean => TIERS.indexOf(tier) < TIERS.indexOf(wanted);

/** The highest tier that a state allows. `cause` follows the word "since". */
type Cap = readonly [cap: Tier, cause: string, nextStep: string];

/** Each dimension's states, weakest first. Null holds nothing down. Results files keep these codes. */
const CAPS = {
  capture_origin: {
    none: ['none', 'there is nothing to go on', 'Give the check a call, or mend what stopped it.'],
    mock: ['asserted', 'a mock stood in for the agent', 'Call the agent, with --live or --agent-url.'],
    bundled: [
      'asserted',
      'a bundled call says nothing about your agent',
      'Score a recording of your own agent, or call it with --live or --agent-url.',
    ],
    supplied: [
      'asserted',
      'a transcript, trace or state was taken as it was given',
      'Check only what the audio shows, and leave the rest to a conversation test with --live or --agent-url.',
    ],
    mono: ['asserted', 'a mono mix does not show who spoke', 'Record the caller and the agent on a channel each.'],
    recording: [
      'paired',
      'the call is a stored recording',
      'Replay the moment as a contract, with the command "contract verify" and --live.',
    ],
    live: null,
  },
  score_integrity: {
    no_verdict: ['none', 'the evidence is not enough for a verdict', 'Supply what the check says is missing.'],
    saved: [
      'asserted',
      'a saved result was not scored again',
      'Score the recordings, fixtures or contracts themselves, or write the results file in the workflow run that reads it.',
    ],
    same_workflow_run: [
      'paired',
      'another step of this workflow run scored it',
      'Replay the contracts in the step that gates on them.',
    ],
    scored_here: null,
  },
  pairing_integrity: {
    same_audio: ['none', 'the same call was used twice', 'Record or replay it again with the changed agent.'],
    changed_terms: ['none', 'the two sides were judged by different terms', 'Judge both sides by the same terms.'],
    unpaired: [
      'asserted',
      'a check is missing from one side',
      'Give both sides the same checks, under the same names.',
    ],
    moved: [
      'measured',
      'the replay went to another moment than its contract pins',
      'Leave out whatever changes its turn, lead-in or cut-in, such as --after.',
    ],
    single: [
      'measured',
      'there is no earlier call to compare with',
      'Replay a contract or a fixture of your own with --live, or compare two calls with the command "verify".',
    ],
    paired: null,
  },
  label_authority: {
    untrusted: [
      'none',
      "a contract's seal or signature does not hold",
      'Restore the contract. The command "contract verify" says what is wrong with it.',
    ],
    unsigned: [
      'paired',
      'nobody has signed its terms',
      'Sign it as a contract with the command "contract sign", and name the public keys with --trusted-keys.',
    ],
    unchecked: ['paired', 'its signature was not checked here', 'Name the public keys with --trusted-keys.'],
    partly_signed: [
      'paired',
      'its signature leaves out its bounds or its onset',
      'Sign the whole contract with the command "contract sign".',
    ],
    overridden: [
      'paired',
      'it was not judged by the terms that were signed',
      'Leave out whatever changes its turn, lead-in, cut-in, thresholds or pass rate.',
    ],
    signed: null,
  },
} as const satisfies Record<string, Record<string, Cap | null>>;

type Dimension = keyof typeof CAPS;
export type DimensionState<Of extends Dimension> = keyof (typeof CAPS)[Of];

/** What was verified, in each dimension. */
export type Vector = { readonly [Each in Dimension]: DimensionState<Each> };

const DIMENSIONS = Object.keys(CAPS) as Dimension[];

/** One thing that holds a tier down. */
export interface Limit {
  readonly dimension: Dimension;
  readonly state: string;
  readonly cap: Tier;
  /** It follows the word "since". */
  readonly cause: string;
  readonly nextStep: string;
}

/** What keeps the evidence below `wanted`, the lowest cap first. Where there is nothing to go on, the rest is beside the point. */
export function listLimits(vector: Vector, wanted: Tier): Limit[] {
  const limits = DIMENSIONS.flatMap((dimension): Limit | [] => {
    const state = vector[dimension];
    const found = (CAPS[dimension] as Record<string, Cap | null>)[state];
    if (!found || !isBelow(found[0], wanted)) return [];
    const [cap, cause, nextStep] = found;
    return { dimension, state, cap, cause, nextStep };
  });
  const gravest = limits.filter(({ cap }) => cap === 'none');
  return gravest.length > 0 ? gravest : limits.sort((a, b) => TIERS.indexOf(a.cap) - TIERS.indexOf(b.cap));
}

export interface Grade {
  /** The lowest cap of any dimension. */
  readonly tier: Tier;
  readonly vector: Vector;
  /** What keeps it from the next tier. */
  readonly limits: readonly Limit[];
}

export function toGrade(vector: Vector): Grade {
  const limits = listLimits(vector, 'attested');
  const tier = limits[0]?.cap ?? 'attested';
  return { tier, vector, limits: limits.filter(({ cap }) => cap === tier) };
}

/** In each dimension, the weakest state that any of them has. */
export function takeWeakest(first: Vector, others: readonly Partial<Vector>[]): Vector {
  const weakest = DIMENSIONS.map((dimension) => [
    dimension,
    Object.keys(CAPS[dimension]).find(
      (state) => first[dimension] === state || others.some((other) => other[dimension] === state),
    ),
  ]);
  return Object.fromEntries(weakest);
}

/** Undefined unless every dimension has a state that this version knows. */
export const parseVector = (written: Readonly<Record<string, unknown>> = {}): Vector | undefined =>
  DIMENSIONS.every((dimension) => Object.keys(CAPS[dimension]).some((state) => state === written[dimension]))
    ? takeWeakest(written as Vector, [])
    : undefined;
