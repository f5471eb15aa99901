import { dirname } from 'node:path';
import { type Document, exists, HotatoError, isFolder, isRecord, readJson, validate } from '@hotato/base';
import { readPlan } from '@hotato/ladder';
import type { CardInputJson } from '@hotato/schema';
import { locateIncident, parseReference, pickIncident } from '@hotato/triage';
import { validateCardInput } from '../generated/validators.js';
import { refuseCard, type ShareCard } from './card.js';
import { toContractCard } from './cards/contract.js';
import { toFunnelCard } from './cards/funnel.js';
import { toCandidateCard, toMomentCard } from './cards/moment.js';
import { toTestCard } from './cards/test.js';
import { toVerifyCard } from './cards/verify.js';

const WHAT_HAS_ONE =
  'Name a moment such as call.wav#1, a contract, a plan, or the JSON of "verify", "fix trial", "test run" or "assert run".';

/** `folder` holds the saved autopsies. */
export function readShareCard(input: string, folder: string): ShareCard {
  if (/#\d+$/.test(input) && !exists(input)) return readMoment(input, folder);
  if (isFolder(input)) return toContractCard(input);
  const document = /\.json$/i.test(input) ? readJson(input) : undefined;
  const card = document && readSaved(document, input);
  if (card) return card;
  throw new HotatoError('invalid_file', `${input} is nothing that has a card. ${WHAT_HAS_ONE}`);
}

function readMoment(reference: string, folder: string): ShareCard {
  const { what, rank } = parseReference(reference);
  const document = /\.json$/i.test(what) ? readJson(what) : undefined;
  const isOnlyFigures = isRecord(document?.value) && 'candidates' in document.value;
  if (!document || !isOnlyFigures) return toMomentCard(locateIncident(reference, folder), reference);
  const { candidates = [], verdict_status: status } = validate(document, validateCardInput).value;
  if (status?.eligible === false) throw refuseCard(reference, status.reason ?? 'Its call can get no verdict.');
  return toCandidateCard(pickIncident(candidates, rank, what), reference);
}

function readSaved(document: Document, path: string): ShareCard | undefined {
  if (!isRecord(document.value)) return undefined;
  const { kind, schema } = document.value;
  // A comparison or a list of assertions stands alone, or inside a trial or a test.
  const read = (key?: keyof CardInputJson): CardInputJson => {
    const value = key ? { [key]: document.value } : document.value;
    return validate({ value, placeOf: (place) => document.placeOf(place.slice(key ? 1 : 0)) }, validateCardInput).value;
  };
  if (kind === 'voice-turn-taking-contract') return toContractCard(dirname(path));
  if (/^contract(-inspect|-update)?$/.test(String(kind))) return toContractCard(read().dir ?? dirname(path));
  if (String(schema).startsWith('hotato.fixplan.')) return toFunnelCard(readPlan(path), path);
  if (kind === 'verify' || kind === 'fix-trial') {
    const { verify, verdict } = kind === 'verify' ? { ...read('verify'), verdict: 'improved' } : read();
    if (verify && verdict === 'improved') return toVerifyCard(verify, path);
    throw refuseCard(path, 'Only a trial whose verdict is "improved" has one.');
  }
  if (kind !== 'hotato.test-run' && schema !== 'assert.v1') return undefined;
  const run = kind === 'hotato.test-run' ? read() : read('assertions');
  return run.assertions && toTestCard(run.assertions, { exit_code: run.assertions.exit_code, ...run }, path);
}
