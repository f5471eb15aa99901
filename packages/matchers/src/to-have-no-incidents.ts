import { checkOptions, HotatoError, oneOf, PASS_RATE, paragraphs } from '@hotato/base';
import {
  type Call,
  examineCall,
  INCIDENT_KINDS,
  type IncidentKind,
  SEVERITIES,
  type Severity,
  timelineOf,
} from '@hotato/core';
import { describeCounts, explainRefusal, listIncidents, listWarnings } from '@hotato/render';
import { type Judgement, matchEach } from './judgement.js';
import {
  callOf,
  hintOf,
  type MatcherContext,
  type MatcherResult,
  type PassRateOptions,
  refuseExtra,
  subjectsOf,
} from './matcher.js';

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
): MatcherResult {
  refuseExtra(NAME, extra, `${NAME}({ kinds, severity })`);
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
  return matchEach(hintOf(this, NAME, [options]), subjectsOf(NAME, received), options?.passRate, (subject) =>
    judge(callOf(subject), options ?? {}),
  );
}

function judge(call: Call, { kinds = INCIDENT_KINDS, severity = 'warning' }: IncidentOptions): Judgement {
  const { mode, refusal, warnings, incidents: all } = examineCall(call);
  const countsAll = severity.toLowerCase() === 'warning';
  const incidents =
    mode === 'mono'
      ? []
      : all.filter((each) => kinds.includes(each.kind) && (countsAll || each.severity === 'critical'));
  const doubt = incidents.length === 0 ? refusal : undefined;
  const found = (): string =>
    paragraphs(`The call has ${describeCounts(incidents)}.`, listIncidents(incidents, timelineOf(call)));
  return {
    status: doubt ? 'not-scorable' : incidents.length === 0 ? 'pass' : 'fail',
    seconds: null,
    finding: { call, incidents: doubt ?? incidents },
    explain: () => paragraphs(doubt ? explainRefusal(doubt) : found(), listWarnings(warnings).join('\n')),
  };
}
