import type { View } from '../view.js';
import { activity } from './activity.js';
import { call } from './call.js';
import { calls } from './calls.js';
import { check } from './check.js';
import { clusters } from './clusters.js';
import { health } from './health.js';
import { readiness } from './readiness.js';
import { moment, reviewView } from './review.js';
import { scenarios } from './scenarios.js';

/** In the order of their tabs. */
export const VIEWS: readonly View[] = [
  // Releases
  readiness,
  scenarios,
  clusters,
  check,

  // Calls, and their review
  reviewView,
  moment,
  calls,
  call,

  // Production
  health,

  // The workspace itself
  activity,
];
