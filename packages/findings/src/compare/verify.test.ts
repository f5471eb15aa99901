import fc from 'fast-check';
import { expect, test } from 'vitest';
import { named } from '../finding.js';
import { review } from '../review.js';
import { compare } from './compare.js';
import { verifyChange } from './verify.js';

const toFinding = ({ id, status, terms, kind = 'live' }) =>
  named(
    { source: 'fixture', name: id, id, title: id },
    { status, terms, evidence: { kind }, reasons: [], measurements: [] },
  );
const sideWith = (terms, kind = fc.constant('live')) =>
  fc
    .uniqueArray(
      fc.record({
        id: fc.constantFrom('a', 'b'),
        status: fc.constantFrom('pass', 'pass', 'fail', 'inconclusive'),
        terms,
        kind,
      }),
      { selector: ({ id }) => id },
    )
    .map((checks) => checks.map(toFinding));

test('it passes exactly when both sides ask the same questions, all have verdicts, and all pass after', () => {
  const side = sideWith(
    fc.constantFrom('yield', 'yield', 'yield', 'hold', 'respond').map((expect) => ({ label: { expect } })),
  );
  const questionsOf = (findings) =>
    findings
      .map(({ key, terms }) => key + terms.label.expect)
      .sort()
      .join();
  fc.assert(
    fc.property(side, side, (before, after) => {
      const isShown =
        after.length > 0 &&
        questionsOf(before) === questionsOf(after) &&
        before.every(({ status }) => status !== 'inconclusive') &&
        after.every(({ status }) => status === 'pass');
      const hasFailure = after.some(({ status }) => status === 'fail');
      expect(verifyChange(before, after).status).toBe(isShown ? 'pass' : hasFailure ? 'fail' : 'inconclusive');
    }),
    { seed: 1, numRuns: 3000 },
  );
});

const usually = (value, other) =>
  fc.oneof({ weight: 12, arbitrary: fc.constant(value) }, { weight: 1, arbitrary: fc.constant(other) });
const terms = fc.record({
  label: fc.record({ expect: usually('yield', 'respond'), within: usually(1, 2), maxTalkOver: usually(null, 0.5) }),
  percentile: usually(100, 95),
  passRate: usually(1, 0.8),
  thresholds: usually({}, { minStopSec: 2 }),
  echoGate: usually(false, true),
  incidents: usually(['critical barge-in'], []),
  assertions: usually([{ id: 'a', fingerprint: '1' }], [{ id: 'a', fingerprint: '2' }]),
  forgivesMissingEvidence: usually(false, true),
  scenario: usually('1', '2'),
  afterSec: usually(1, 2),
});
const anySide = sideWith(terms, usually('live', 'mock'));

test('a check is fixed only from a failure, under the very same terms and on the same kind of evidence', () => {
  let fixes = 0;
  fc.assert(
    fc.property(anySide, anySide, (earlier, later) => {
      for (const { before, after } of compare(earlier, later).filter(({ change }) => change === 'fixed')) {
        expect([before.status, after.status, after.terms, after.evidence]).toEqual([
          'fail',
          'pass',
          before.terms,
          before.evidence,
        ]);
        fixes++;
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(fixes).toBeGreaterThan(20);
});

test('no base and no rule lets a run pass in which a check has no verdict, or fails for the first time', () => {
  const rules = fc.record({ failOn: fc.constantFrom('failure', 'new-failure'), failOnLoosened: fc.boolean() });
  fc.assert(
    fc.property(anySide, anySide, rules, (base, findings, given) => {
      const isOld = ({ key, status }) =>
        status === 'fail' && base.some((each) => each.key === key && each.status === 'fail');
      const mayPass = findings.length > 0 && findings.every((each) => each.status === 'pass' || isOld(each));
      if (!mayPass) expect(review({ findings }, { findings: base }, given).exitCode).not.toBe(0);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
