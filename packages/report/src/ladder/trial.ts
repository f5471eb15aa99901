import { fingerprint, oneLine, paragraphs, section } from '@hotato/base';
import { describeReason, type Finding, gradeAll } from '@hotato/findings';
import type { Pair } from '@hotato/findings/compare';
import { type ChangeTrial, describeDryRun, diagnose, explain, type GatedChange } from '@hotato/ladder';
import type { FixTrialJson, PatchFile } from '@hotato/schema';
import { toContractsJson } from '../json/contracts.js';
import { HEADER } from '../json/document.js';
import { STATUS_WORDS } from '../names.js';
import { type ComparedSide, renderPairs } from '../text/verified.js';
import { toGradeJson } from '../tiers.js';
import { toExplanationJson } from './diagnosis-json.js';
import { toGatedJson } from './gated-json.js';
import { renderPolicy } from './gated-text.js';

/** What a trial was given. */
export interface TrialAbout {
  readonly name: string;
  readonly patchSource: string;
  readonly patch: PatchFile;
  readonly before: string;
  readonly after: string;
  readonly battery?: string;
  readonly minFailures: number;
  readonly contracts?: { readonly root: string; readonly findings: readonly Finding[] };
  /** Undefined if it was refused before they were read. */
  readonly sides?: readonly [ComparedSide, ComparedSide];
}

const LIMIT =
  'A trial shows what changed between the two sides. It cannot show that the patch was applied, or was the cause.';

export function renderTrial(
  { verdict, conclusion, change }: ChangeTrial,
  { name, sides, contracts }: Pick<TrialAbout, 'name' | 'sides' | 'contracts'>,
): string {
  const unpassed = contracts?.findings.filter(({ status }) => status !== 'pass') ?? [];
  return paragraphs(
    change && sides && renderPairs(change.verified, ...sides),
    renderPolicy(change?.outcome),
    section(
      'Contracts:',
      unpassed.map(({ status, subject, reasons }) =>
        oneLine(`${STATUS_WORDS[status]} ${subject.id}: ${reasons.map(describeReason).join(' ')}`),
      ),
    ),
    oneLine(`hotato fix trial ${name}: ${verdict.toUpperCase()}. ${conclusion}`),
    verdict === 'improved' && LIMIT,
  );
}

export function toTrialJson(
  { verdict, exitCode, conclusion, refusal, change, findings }: ChangeTrial,
  about: TrialAbout,
): FixTrialJson {
  const { name, patchSource, before, after, battery = before, minFailures, contracts } = about;
  const pairs = change?.verified.pairs ?? [];
  return {
    ...HEADER,
    kind: 'fix-trial',
    schema: 'hotato.fix_trial.v1',
    offline: true,
    created_at: new Date().toISOString(),
    clone_only: true,
    production_apply_supported: false,
    patch_source: patchSource,
    name,
    before,
    after,
    battery,
    contracts: contracts?.root ?? null,
    min_n: minFailures,
    apply_dry_run: true,
    apply_created: false,
    apply_applies_change: false,
    apply_receipt_note: 'A trial applies nothing, and creates nothing.',
    apply: {
      ...HEADER,
      ...describeDryRun({ ...about, battery }, pairs),
      exit_code: refusal?.kind === 'threshold_funnel' ? 2 : 0,
    },
    verdict,
    evidence: toGradeJson(gradeAll(findings)),
    verify: change ? toGatedJson(change, before, after) : null,
    contract_verify: contracts ? toContractsJson(contracts.findings, contracts.root) : null,
    attribution: change ? toAttributionJson(pairs, before) : null,
    refusal: refusal ? { reason: refusal.reason, next_step: refusal.nextStep } : null,
    refusal_kind: refusal?.kind ?? null,
    recompute: {
      flags: {
        score_mismatch: refusal?.kind === 'score_mismatch',
        same_pcm: refusal?.kind === 'same_audio',
        stimulus_mismatch: null,
        unrecomputable: refusal?.kind === 'missing_audio' || refusal?.kind === 'hash_mismatch',
      },
      coverage: change ? { before: toCoverageJson(change, 'before'), after: toCoverageJson(change, 'after') } : null,
      manifest_hash: change ? hashTerms(pairs) : null,
    },
    conclusion,
    honest: LIMIT,
    exit_code: exitCode,
  };
}

function toAttributionJson(pairs: readonly Pair[], source: string): FixTrialJson['attribution'] {
  const explained = toExplanationJson(explain(diagnose(pairs.flatMap(({ before }) => before ?? [])), source));
  const { schema, attributions, refusals, unknowns } = explained;
  return { schema, sources: [source], explanations: [explained], attributions, refusals, unknowns, unreadable: [] };
}

/** The checks of --before are those that are asked for. */
function toCoverageJson({ verified: { pairs } }: GatedChange, side: 'before' | 'after') {
  const list = (wanted: (pair: Pair) => unknown): string[] =>
    pairs.filter(wanted).flatMap((pair) => (pair.before ?? pair.after)?.subject.id ?? []);
  const missing = list((pair) => pair.before && !pair[side]);
  const extra = list((pair) => !pair.before && pair[side]);
  return { present: list((pair) => pair.before && pair[side]), missing, extra, complete: missing.length === 0 };
}

const hashTerms = (pairs: readonly Pair[]): string =>
  fingerprint(pairs.flatMap(({ before }) => (before ? fingerprint([before.subject.id, before.terms]) : [])).sort());
