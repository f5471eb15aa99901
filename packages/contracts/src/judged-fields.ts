import { type Stack, toConditions, type Verdict } from '@hotato/core';
import type { ContractFile } from '@hotato/schema';

interface JudgedFields {
  readonly schema: ContractFile['schema'];
  readonly policy: ContractFile['policy'] & { readonly opposite_risk_required: boolean };
  readonly measurement: object;
  readonly fix: null;
  readonly replay: object;
}

/** The parts of contract.json that follow from the label and the verdict on it. */
export function judgedFields({ label, moment, passed }: Verdict, stack: Stack): JudgedFields {
  const mustYield = label.expect === 'yield';
  return {
    // The Python tool knows only v1, and takes any label but a hold for a yield.
    schema: label.expect === 'respond' ? 'hotato.contract.v2' : 'hotato.contract.v1',
    policy: {
      onset_sec: label.at,
      opposite_risk_required: mustYield,
      pass_conditions: toConditions(label),
    },
    measurement: {
      scorable: true,
      not_scorable_reason: null,
      passed,
      did_yield: moment.didYield,
      seconds_to_yield: moment.secondsToYield,
      talk_over_sec: moment.talkOverSec,
      diarization: null,
      indicative_only: false,
      verdict_eligible: true,
      verdict_ineligible_reason: null,
    },
    // Advice goes stale, so it is worked out at each verification.
    fix: null,
    replay: {
      command: `hotato run --stereo audio/event.wav --onset ${label.at} --expect ${label.expect} --stack ${stack}`,
      ci_command: 'hotato contract verify .',
    },
  };
}
