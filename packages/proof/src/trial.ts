import type { Result } from '@hotato/core';
import { type Check, outcomeOfResult } from '@hotato/results';

/** A check, as one side of a comparison. Its key is the same whether it was scored here, replayed or saved. */
export interface Trial extends Check {
  /** Of the audio, where it is known. */
  readonly sha256?: string;
  /** How many moments were judged, where that is known. */
  readonly moments?: number;
  /** Its label comes from the length of the caller's sound, and not from the user. */
  readonly isGuessed?: boolean;
  /** It was not asked for, and many calls give it no chance to show, so a pass of it needs no partner. */
  readonly isIncidental?: boolean;
}

export function trialOf(check: Check, sha256?: string): Trial {
  const key = check.key.replace(/^live:/, '').replace(/^bundled:[^:]*:/, 'fixture:');
  const isHollow = check.status === 'pass' && check.evidence === 'none';
  return { ...check, key, sha256, ...(isHollow && { status: 'inconclusive', reasons: ['It rests on no evidence.'] }) };
}

export const trialOfResult = (key: string, result: Result): Trial => ({
  key,
  source: 'fixture',
  id: result.id,
  title: result.title,
  evidence: 'recording',
  ...outcomeOfResult(result),
  sha256: result.provenance?.sha256,
  moments: result.score.moments.length,
});

/** The name by which a recording is paired: a take may be exported in another format. */
export const callNameOf = (path: string): string => path.replaceAll('\\', '/').replace(/(\.caller)?\.\w+$/, '');

export function checkOf({ sha256, moments, isGuessed, isIncidental, ...check }: Trial): Check {
  return check;
}
