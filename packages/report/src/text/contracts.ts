import { counted, indent, oneLine, paragraphs, seconds, tally } from '@hotato/base';
import {
  type Authenticity,
  findSigner,
  quoteUpdate,
  type Shard,
  type Signature,
  type Verification,
} from '@hotato/contracts';
import type { Label } from '@hotato/core';
import { describeVerdict, type Finding, hasReason, selectDetails } from '@hotato/findings';
import { STATUS_WORDS } from '../names.js';
import { renderAssertionResults } from './assertions.js';
import { describeRoute } from './route.js';
import { countUndecided, describeReplay, LIVE, restsOn } from './run.js';
import { explainScore, listNotes } from './score.js';

const SEALS: Readonly<Record<Authenticity, string>> = {
  unattested: 'it has no seal, so an edit would go unseen',
  unsigned: 'sealed, with no signature',
  unverified: 'sealed and signed, but there is no key here to check the signature',
  authenticated: 'sealed, and signed with a key that is trusted here',
  tampered: 'its seal, audio or signature does not match',
};
const STORED =
  "These are stored recordings, so a change to the agent cannot change these verdicts. To test today's agent, add --live or --agent-url.";

export function renderContracts(findings: readonly Finding[], root: string, shard?: Shard): string {
  const verifications = selectDetails(findings, 'contract').map(({ verification }) => verification);
  const { counts } = tally(findings);
  const tampered = verifications.filter(({ authenticity }) => authenticity === 'tampered').length;
  const totals = [`${counts.pass} passed`, `${counts.fail} failed${tampered > 0 ? ` (${tampered} tampered)` : ''}`];
  const isBrief = ({ status }: Verification, at: number): boolean =>
    status === 'pass' || hasReason(findings[at], 'weak-evidence');
  const part = shard ? `, shard ${shard.index}/${shard.count}` : '';
  return paragraphs(
    verifications.filter(isBrief).flatMap(summarise).filter(Boolean).join('\n'),
    ...verifications.filter((each, at) => !isBrief(each, at)).map(renderVerification),
    `${counted(verifications.length, 'contract')} in ${oneLine(root)}${part}: ${totals.join(', ')}${countUndecided(findings)}\n${describeSigners(verifications)}${restsOn(findings, 'live') ? LIVE : STORED}`,
  );
}

/** One line for the whole folder, since a team that signs would get a note on every contract. */
function describeSigners(verifications: readonly Verification[]): string {
  const signers = verifications.flatMap(({ objection, signatures }) =>
    objection ? [] : (findSigner(signatures) ?? []),
  );
  if (signers.length === 0) return '';
  const keys = [...new Set(signers.map(({ keyId }) => keyId))];
  const signed = `${signers.length} signed by ${keys.length === 1 ? 'key' : 'keys'} ${keys.join(', ')}`;
  return signers.every(({ isChecked }) => isChecked)
    ? `${signed}, which you trust.\n`
    : `${signed}. To check that you trust the signer, add --trusted-keys DIR.\n`;
}

function describeSignature({ keyId, reviewer, covers, isChecked }: Signature): string {
  const what = covers === 'seal' ? 'its terms' : `its label alone, as reviewed by ${reviewer}`;
  return `${what}, with ${keyId ? `key ${keyId}` : 'the shared key'} (${isChecked ? 'trusted' : 'not checked'})`;
}

function summarise({ contract, status, authenticity, signatures, assertions, result }: Verification): string[] {
  const { score } = result;
  if (score.status !== 'pass') return [];
  const isUnchecked = authenticity === 'unattested' || (authenticity === 'unverified' && !findSigner(signatures));
  return [
    `${STATUS_WORDS[status]} ${contract.id}: ${describeVerdict(score)}`,
    isUnchecked ? `  Note: ${SEALS[authenticity]}.` : '',
    indent(describeReplay(result)),
    indent(listNotes(score)),
    assertions ? indent(renderAssertionResults(assertions.results)) : '',
  ];
}

/** One contract's verdict in full. The timing of one that is not trusted is left out: it answers the wrong label. */
export function renderVerification({
  contract,
  status,
  authenticity,
  objection,
  result,
  assertions,
}: Verification): string {
  const word =
    authenticity === 'tampered' ? 'TAMPERED' : status === 'inconclusive' ? 'NOT SCORABLE' : status.toUpperCase();
  const body = objection
    ? `${oneLine(objection.reason)}\nNext: ${objection.nextStep}`
    : paragraphs(
        explainScore(result.score, result.timeline),
        describeReplay(result),
        assertions && renderAssertionResults(assertions.results),
      );
  return `${word} ${contract.id} (${oneLine(contract.folder)})\n${indent(body)}`;
}

/** What a contract says, and its verdict. */
export function renderContract(verification: Verification): string {
  const { contract, authenticity, signatures, result } = verification;
  const { label, created_at: createdAt } = contract.document.value;
  const facts = {
    Title: contract.title !== contract.id && contract.title,
    Label: describeLabel(result.score.label),
    Replay: contract.route && describeRoute(contract.route, contract.label),
    Rationale: label.rationale,
    Stack: contract.stack,
    Thresholds: Object.entries(contract.thresholds)
      .map((entry) => entry.join('='))
      .join(', '),
    Created: createdAt,
    Seal: `${authenticity}: ${SEALS[authenticity]}`,
    Signed: signatures.map(describeSignature).join('; '),
    Onset:
      !contract.hasSealedOnset && !findSigner(signatures) && `not sealed; ${quoteUpdate(contract.folder)} seals it`,
  };
  const lines = Object.entries(facts).flatMap(([name, fact]) => (fact ? `${name.padEnd(12)}${oneLine(fact)}` : []));
  return paragraphs(lines.join('\n'), renderVerification(verification));
}

export function describeLabel({ expect, at = 0, within, maxTalkOver, quietWithin }: Label): string {
  return [
    `${expect} at ${seconds(at)}`,
    typeof within === 'number' && `within ${seconds(within)}`,
    expect === 'yield' && within === null && 'with no bound on the time',
    typeof maxTalkOver === 'number' && `talking over for at most ${seconds(maxTalkOver)}`,
    quietWithin !== undefined && `silent from ${seconds(quietWithin)} into the caller's turn`,
  ]
    .filter(Boolean)
    .join(', ');
}
