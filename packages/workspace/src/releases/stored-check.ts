import { fingerprint } from '@hotato/base';
import { type Finding, toCamelCase, toSnakeCase } from '@hotato/findings';
import { fromSavedCheck } from '@hotato/findings/compare';
import { toSavedCheck } from '@hotato/report/review';
import type { CheckJson } from '@hotato/schema';
import { fromJson, type Json, toJson } from '../store/index.js';

/** The same in every run and release. A key may be too long for an index or an address. */
export const toCheckId = ({ key }: Finding): string => fingerprint(key);

/** As a results file holds it. */
export const toCheckJson = (finding: Finding): CheckJson => toSnakeCase<CheckJson>(toSavedCheck(finding));

export const toStoredCheck = (finding: Finding): Json<CheckJson> => toJson(toCheckJson(finding));

export const fromDocument = (document: Json<CheckJson>): Finding => fromSavedCheck(toCamelCase(fromJson(document)));

/** It stands for checks that were never made. A test that failed outside any matcher is a failure like another. */
export const isBreak = ({ subject, status }: Finding): boolean =>
  subject.source === 'runner' && status === 'inconclusive';

/** No agent had a part in it. */
export const isStandIn = ({ evidence }: Finding): boolean => evidence.kind === 'mock' || evidence.kind === 'bundled';
