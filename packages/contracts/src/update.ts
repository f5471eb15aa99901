import { HotatoError, rounded, withNextStep } from '@hotato/base';
import {
  checkLeadIn,
  countTurnsBetween,
  hashFile,
  type Label,
  type Recording,
  type Refusal,
  type Route,
  requireRecording,
  scoreCall,
  takeAtFaceValue,
  toStoredRoute,
} from '@hotato/core';
import { type Contract, loadContractCall, locateAudio, refuseSplitLabel } from './contract.js';
import { judgedFields } from './judged-fields.js';
import type { SigningKey } from './keys/ed25519.js';
import { completePythonFields } from './python-fields.js';
import { CHANGED_AUDIO, findMovedOnset, findSplitOnset, hasChangedAudio } from './seal/changes.js';
import { refuseLosingSharedSignature, refuseLosingSignature, reseal, type Signing } from './seal/reseal.js';
import { checkSignedTerms } from './seal/signed-terms.js';

type Policy = Contract['document']['value']['policy'];

/** What is left out stays as contract.json has it. */
export interface ContractChanges extends Partial<Label> {
  readonly rationale?: string;
}

/**
 * Seals a contract again, with `changes` and any edits made to contract.json by hand. Its audio cannot change. It returns
 * a sentence for each signature that was lost or replaced.
 */
export function updateContract(contract: Contract, changes: ContractChanges, signing: Signing = {}): string[] {
  const { folder, document } = contract;
  const old = document.value;
  const refusal = (why: Refusal, code: HotatoError['code'] = 'invalid_file'): HotatoError =>
    new HotatoError(code, `${folder}: ${withNextStep(why)}`);

  refuseLosingSharedSignature(contract);
  refuseLosingSignature(folder, signing);
  const call = takeAtFaceValue(loadContractCall(contract));
  const audioSha256 = hashFile(locateAudio(contract));
  if (hasChangedAudio(old, audioSha256)) throw refusal(CHANGED_AUDIO);
  const changedLeadIn = checkLeadIn(contract.route);
  if (changedLeadIn) throw refusal(changedLeadIn);
  if (changes.expect === undefined) refuseSplitLabel(contract);
  const doubtfulOnset = changes.at === undefined && (findSplitOnset(folder, old) ?? findMovedOnset(folder, old));
  if (doubtfulOnset) throw refusal(doubtfulOnset);

  const label = changedLabel(contract.label, changes);
  const score = scoreCall(call, label);
  if (score.status === 'not-scorable') throw refusal(score, 'not_scorable');
  const judged = judgedFields(score, contract.stack);
  const file = {
    ...old,
    ...judged,
    ...completePythonFields(old),
    label: {
      ...old.label,
      expected_behavior: label.expect,
      rationale: changes.rationale ?? old.label.rationale,
      label_revision: (old.label.label_revision ?? 1) + 1,
    },
    event: { ...old.event, onset_sec: label.at },
    policy: {
      ...old.policy,
      ...judged.policy,
      // What the line showed was about that moment and that label.
      ...((label.expect !== contract.label.expect || label.at !== contract.label.at) && {
        failed_audio_sha256: undefined,
      }),
      ...moveReplay(contract, requireRecording(call), label),
    },
    source: { ...old.source, bundle_audio_sha256: audioSha256 },
  };
  const inherited = signing.signer ? describeTakeover(contract, signing.signer) : [];
  return [...inherited, ...reseal(folder, file, signing.signer)];
}

/** The new signature covers the whole contract, and so whatever others have done to it. */
function describeTakeover({ folder, document }: Contract, signer: SigningKey): string[] {
  const { fault, signature } = checkSignedTerms(folder, document.value, null) ?? {};
  if (fault) return [`${fault.reason} Your signature now approves that too, so read the diff before you commit it.`];
  if (!signature || signature.keyId === signer.id) return [];
  return [
    `Your signature replaces that of key ${signature.keyId}. Unless your key is trusted too, it now fails under --trusted-keys.`,
  ];
}

/** A replay follows the moment to where the new label puts it. */
function moveReplay(
  { document, label: was, route }: Contract,
  clip: Recording,
  label: Contract['label'],
): Pick<Policy, 'after_sec' | 'route'> {
  const afterSec = document.value.policy.after_sec;
  const turns = countTurnsBetween(clip, was, label);
  const move = (turn: number | undefined): number | undefined =>
    turn === undefined ? turn : Math.max(0, turn + turns);
  const movedSec = afterSec && Math.max(0, rounded(afterSec + label.at - was.at));
  return {
    after_sec: turns === 0 ? movedSec : undefined,
    route:
      route &&
      toStoredRoute({
        ...keepWhatHolds(route, was, label),
        turn: move(route.turn),
        sourceTurn: move(route.sourceTurn),
      }),
  };
}

/** Another moment's sound is cut from the stored audio, which has the line's conditions in it already. */
function keepWhatHolds(route: Route, was: Contract['label'], is: Contract['label']): Route {
  if (was.at === is.at)
    return (was.expect === 'respond') === (is.expect === 'respond') ? route : { ...route, point: undefined };
  const leadIn = route.leadIn && { ...route.leadIn, soundSec: undefined };
  return { ...route, leadIn, point: undefined, conditions: undefined };
}

function changedLabel(old: Contract['label'], changes: ContractChanges): Contract['label'] {
  const expect = changes.expect ?? old.expect;
  // A time to stop is no time to answer.
  const kept: Partial<Label> =
    (expect === 'respond') === (old.expect === 'respond') ? old : { within: null, maxTalkOver: null };
  return {
    expect,
    at: changes.at ?? old.at,
    // A null bound lets a slow stop pass, so it gives way to the default.
    within: changes.within ?? kept.within ?? undefined,
    maxTalkOver: changes.maxTalkOver ?? kept.maxTalkOver,
    quietWithin: kept.quietWithin,
  };
}
