import { checkOptions, HotatoError, oneOf, PASS_RATE } from '@hotato/base';
import { findIncidents } from '@hotato/conversation';
import {
  type Call,
  INCIDENT_KINDS,
  type IncidentKind,
  needsWords,
  type Refusal,
  SEVERITIES,
  type Severity,
} from '@hotato/core';
import { fromExploration, fromIncidents, isExploration } from '@hotato/findings';
import type { Exploration } from '@hotato/live';
import { matchEach } from './match-each.js';
import {
  type Matched,
  type MatcherContext,
  type PassRateOptions,
  refuseExtra,
  requireSubjects,
  writeHint,
} from './matcher.js';

/** Which incidents `toHaveNoIncidents` counts. */
export interface IncidentOptions extends PassRateOptions {
  /** The kinds that count. The default is all. */
  readonly kinds?: readonly IncidentKind[];
  /** The least severity that counts. The default is `warning`, so that every incident does. */
  readonly severity?: Severity;
}

const NAME = 'toHaveNoIncidents';
const KIND = oneOf(INCIDENT_KINDS);
const NEVER_CRITICAL: readonly IncidentKind[] = ['latency-spike', 'echo-suspected'];

export function toHaveNoIncidents(
  this: MatcherContext,
  received: unknown,
  options?: IncidentOptions,
  ...extra: unknown[]
): Matched {
  refuseExtra(NAME, extra, `${NAME}({ kinds, severity })`);
  if (isExploration(received)) return matchExploration(this, received, options);
  checkOptions(`${NAME}()`, options ?? {}, {
    kinds: {
      accepts: (value) => Array.isArray(value) && value.length > 0 && value.every(KIND.accepts),
      wanted: `a list of at least ${KIND.wanted}`,
    },
    // A report spells it in capitals.
    severity: { ...oneOf(SEVERITIES), accepts: (value) => oneOf(SEVERITIES).accepts(String(value).toLowerCase()) },
    passRate: PASS_RATE,
  });
  const idle = options?.kinds?.find((kind) => NEVER_CRITICAL.includes(kind));
  if (idle && options?.severity?.toLowerCase() === 'critical')
    throw new HotatoError(
      'usage_error',
      `No ${idle} is ever critical, so ${NAME}() would never count one. Leave out that kind, or "severity".`,
    );
  const severities = options?.severity?.toLowerCase() === 'critical' ? ['critical'] : SEVERITIES;

  return matchEach(writeHint(this, NAME, [options]), requireSubjects(NAME, received), options?.passRate, (call) => {
    const kinds = options?.kinds ?? INCIDENT_KINDS.filter((kind) => hasWords(call) || !needsWords(kind));
    const counting = severities.flatMap((severity) => kinds.map((kind) => `${severity} ${kind}`));
    const examination = findIncidents(call);
    const unseen = options?.kinds?.find(needsWords);
    return fromIncidents(
      call,
      { ...examination, refusal: examination.refusal ?? (unseen && refuseMissingWords(unseen, call)) },
      counting,
    );
  });
}

function matchExploration(context: MatcherContext, found: Exploration, options: unknown): Matched {
  if (options !== undefined)
    throw new HotatoError(
      'usage_error',
      `${NAME}() takes no options for the result of explore(). Choose what counts with the "sounds" and "within" of explore().`,
    );
  const call = (found.failures[0] ?? found.unconfirmed[0])?.call;
  return { hint: writeHint(context, NAME, [], 'found'), finding: fromExploration(found), call };
}

const hasWords = ({ transcript = [] }: Call): boolean => transcript.some(({ role }) => role === 'agent');

function refuseMissingWords(kind: IncidentKind, call: Call): Refusal | undefined {
  const refuse = (lack: string, nextStep: string): Refusal => ({
    reason: `A ${kind} incident shows only in the agent's words, and ${lack}.`,
    nextStep,
  });
  const { transcript = [] } = call;
  if (transcript.some(({ role }) => role === null))
    return refuse('it is not known who each speaker is', 'Say so with "roles" in loadCall().');
  if (!hasWords(call))
    return refuse(
      'this call has none',
      'Load it with its transcript, or check the result of "await transcribe(call)".',
    );
  return transcript.some(({ followsGap }) => followsGap)
    ? refuse('part of the call may be missing from this transcript', 'Supply a whole one.')
    : undefined;
}
