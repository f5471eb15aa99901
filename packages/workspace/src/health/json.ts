import { rounded } from '@hotato/base';
import type { Canary } from './canary.js';
import type { Group, Health } from './health.js';
import type { HealthFigures } from './totals.js';

const toFiguresJson = ({ calls, scored, critical, deleted, share, ...rest }: HealthFigures): object => ({
  calls,
  scored,
  unscored: calls - scored,
  critical,
  deleted,
  critical_share: share?.value ?? null,
  ci: share && { low: share.low, high: share.high },
  kinds: Object.fromEntries(rest.kinds.map(({ kind, ...counts }) => [kind, counts])),
  response_gap_sec: rest.responseGap,
  time_to_yield_sec: rest.timeToYield,
});

export const toGroupJson = ({ agent, release, since, until, figures }: Group): object => ({
  agent_id: agent,
  release,
  first_day: since,
  last_day: until,
  ...toFiguresJson(figures),
});

export const toFilterJson = ({ origin, agent, release, since, until }: Health['filter']): object => ({
  origin,
  agent_id: agent ?? null,
  release: release ?? null,
  since,
  until,
});

export const toHealthJson = ({ filter, overall, days, agents, releases }: Health): object => ({
  ...toFilterJson(filter),
  overall: toFiguresJson(overall),
  days: days.flatMap(({ since, figures }) => (figures ? { day: since, ...toFiguresJson(figures) } : [])),
  agents: agents.map(toGroupJson),
  releases: releases.map(toGroupJson),
});

export const toCanaryJson = ({ recommendation, reason, agent, margin, rise, baseline, candidate }: Canary): object => ({
  recommendation,
  reason,
  agent_id: agent,
  margin,
  rise: rise && { value: rounded(rise.value), low: rounded(rise.low), high: rounded(rise.high) },
  baseline: { release: baseline.release, ...toFiguresJson(baseline.figures) },
  candidate: { release: candidate.release, ...toFiguresJson(candidate.figures) },
  routed_traffic: false,
});
