import { capitalise, counted } from '@hotato/base';
import {
  describeReason,
  type Finding,
  type Grade,
  gradeAll,
  gradeEvidence,
  listLimits,
  selectBelow,
  TIERS,
  type Tier,
} from '@hotato/findings';
import type { EvidenceJson } from '@hotato/schema';

export const toGradeJson = ({ tier, vector, limits }: Grade): EvidenceJson => ({
  tier: TIERS.indexOf(tier),
  tier_name: tier,
  vector,
  limited_by: limits.map(({ dimension, state, cap, cause, nextStep }) => ({
    dimension,
    state,
    cap: TIERS.indexOf(cap),
    reason: `${capitalise(cause)}.`,
    next_step: nextStep,
  })),
});

/** The fields that the JSON of every command with verdicts has. */
export function toTierJson(findings: readonly Finding[]): { evidence_tier: Tier; evidence_detail: EvidenceJson } {
  const grade = gradeAll(findings);
  return { evidence_tier: grade.tier, evidence_detail: toGradeJson(grade) };
}

/** What the higher tiers have to show. The lower ones are explained by what they lack. */
const MERITS: Partial<Record<Tier, string>> = {
  measured: 'hotato scored the audio itself',
  paired: 'an earlier and a later call were compared',
  attested: 'hotato replayed a signed contract to the agent',
};

const rankTier = (tier: Tier): string => `${TIERS.indexOf(tier)} of ${TIERS.length - 1} ("${tier}")`;

const giveCause = ({ tier, limits: [first] }: Grade): string =>
  `, since ${[MERITS[tier], first?.cause].filter(Boolean).join(', but ')}`;

/** What comes before `nameGrade` or `nameTiers`. */
export const TIER_LABEL = 'Strength of the evidence:';

/** Such as `1 of 4 ("asserted"), since a mock stood in for the agent`. */
export const nameGrade = (grade: Grade): string => rankTier(grade.tier) + giveCause(grade);

/** With the way to the next tier, for a place that has room. */
export const explainGrade = (grade: Grade): string =>
  `${TIER_LABEL} ${nameGrade(grade)}.${grade.limits[0] ? ` To raise it: ${grade.limits[0].nextStep}` : ''}`;

/** The tiers that these have, the lowest first and with its cause. It holds nobody's text. */
export function nameTiers(findings: readonly Finding[]): string {
  const [lowest, tiers] = [gradeAll(findings), findings.map((finding) => gradeEvidence(finding).tier)];
  const count = (wanted: Tier): number => tiers.filter((tier) => tier === wanted).length;
  const higher = TIERS.filter((tier) => tier !== lowest.tier && count(tier) > 0);
  if (higher.length === 0) return nameGrade(lowest);
  const others = higher.map((tier) => `${rankTier(tier)} for ${count(tier)}`).join(', ');
  return `${rankTier(lowest.tier)} for ${counted(count(lowest.tier), 'check')}${giveCause(lowest)}; ${others}`;
}

/** For a reader who has not met the names. */
export const TIER_SCALE = `From weakest to strongest, the evidence tiers are ${TIERS.slice(0, -1).join(', ')} and ${TIERS.at(-1)}.`;

/** One line or, where some are below `wanted`, each thing that holds them there too. */
export function renderTiers(findings: readonly Finding[], wanted?: Tier): string {
  const below = selectBelow(findings, wanted);
  const summary = `${TIER_LABEL} ${nameTiers(findings)}.`;
  if (wanted === undefined || below.length === 0) return summary;
  const steps = below
    .flatMap((finding) => listLimits(gradeEvidence(finding).vector, wanted))
    .map(({ cause, nextStep }) => `- ${capitalise(cause)}. ${nextStep}`);
  const verdict = `${counted(below.length, 'check')} ${below.length === 1 ? 'is' : 'are'} below ${wanted}, so this cannot pass:`;
  return [summary, verdict, ...new Set(steps)].join('\n');
}

/** Why a pass was withdrawn, if its evidence was below the tier that was asked for. */
export const explainWithdrawal = (finding: Finding | undefined): string | undefined =>
  finding?.reasons.filter(({ code }) => code === 'weak-evidence').map(describeReason)[0];
