import { checkValue, HotatoError, OBJECT, oneOf } from '@hotato/base';
import type { Role, Segment } from '@hotato/core';
import { type SegmentDraft, withoutUndefined } from './reading.js';

/** Who each anonymous speaker is. */
export type Roles = Readonly<Record<string, Role | 'other'>>;

const MAX_LISTED = 12;

/** "Operator" and "representative" are not here: after a hand-off they name a third party. */
const USUAL_NAMES: Readonly<Record<Role, readonly string[]>> = {
  agent: ['agent', 'assistant', 'bot', 'ai', 'model'],
  caller: ['caller', 'user', 'customer', 'client', 'human'],
};

const toKey = (name: string): string => name.normalize('NFKC').trim().toLowerCase().replace(/[.:]$/, '');

/** The role that a usual name stands for. */
export function findRole(name: string): Role | undefined {
  const key = toKey(name);
  if (USUAL_NAMES.agent.includes(key)) return 'agent';
  return USUAL_NAMES.caller.includes(key) ? 'caller' : undefined;
}

/** Whether a label in a text surely names a speaker. */
export const isSpeakerLabel = (name: string): boolean =>
  findRole(name) !== undefined || /^(speaker|spk|channel)[ _]?\w{1,3}$/i.test(name);

export function assignRoles(speech: readonly SegmentDraft[], roles: Roles = {}): Segment[] {
  checkRoles(roles, speech);
  const given = new Map(Object.entries(roles).map(([name, role]) => [toKey(name), role]));
  return speech.map(({ speaker, role = speaker, text, start, end, followsGap, isRecognised, words }) => {
    const usual = toKey(role) === 'other' ? 'other' : (findRole(role) ?? findRole(speaker) ?? null);
    const mapped = given.get(toKey(speaker)) ?? given.get(toKey(role));
    return withoutUndefined({ speaker, role: mapped ?? usual, text, start, end, followsGap, isRecognised, words });
  });
}

/** Those of `roles` that name one of these speakers. */
export function selectRoles(roles: Roles, speech: readonly Pick<SegmentDraft, 'speaker'>[]): Roles {
  const names = new Set(speech.map(({ speaker }) => toKey(speaker)));
  return Object.fromEntries(Object.entries(roles).filter(([name]) => names.has(toKey(name))));
}

function checkRoles(roles: Roles, speech: readonly SegmentDraft[]): void {
  checkValue('"roles"', roles, OBJECT);
  const names = new Set(speech.flatMap(({ speaker, role = speaker }) => [toKey(speaker), toKey(role)]));
  for (const [name, role] of Object.entries(roles)) {
    checkValue(`The role of ${JSON.stringify(name)}`, role, oneOf(['caller', 'agent', 'other']));
    if (names.has(toKey(name))) continue;
    throw new HotatoError(
      'usage_error',
      `"roles" names ${JSON.stringify(name)}, who never speaks. ${describeSpeakers(speech)}`,
    );
  }
}

function describeSpeakers(speech: readonly SegmentDraft[]): string {
  const speakers = [...new Set(speech.map(({ speaker }) => speaker))];
  if (speakers.length === 0) return 'Give a transcript with speech in it, or leave "roles" out.';
  const listed = speakers.slice(0, MAX_LISTED).map((speaker) => JSON.stringify(speaker));
  return `The speakers are ${listed.join(', ')}${speakers.length > MAX_LISTED ? ' and more' : ''}.`;
}
