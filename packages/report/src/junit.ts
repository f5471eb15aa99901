import { paragraphs, seconds, tally } from '@hotato/base';
import { broken, describeReason, type Finding, gradeEvidence, TIME_NAMES } from '@hotato/findings';
import { EVIDENCE, nameChange } from './names.js';
import { drawSketch, explainAdvice } from './text/score.js';
import { nameGrade, TIER_LABEL } from './tiers.js';
import { describeBothTimes } from './times.js';

/** XML 1.0 cannot hold most control codes, even escaped. */
const escapeXml = (text: string): string =>
  text
    .replace(/[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, '\uFFFD')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** A check with no verdict is an `error`: viewers show `skipped` as green, and a file with no case too. */
export function renderJunit(name: string, checked: readonly Finding[]): string {
  const findings = checked.length > 0 ? checked : [broken(name, 'Nothing was checked.')];
  const { fail, inconclusive } = tally(findings).counts;
  const totals = `name="${escapeXml(name)}" tests="${findings.length}" failures="${fail}" errors="${inconclusive}" time="0"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite ${totals} skipped="0">`,
    ...findings.map((finding) => renderCase(name, finding)),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}

function renderCase(suite: string, finding: Finding): string {
  const {
    subject: { id, file },
    status,
    evidence,
    reasons,
  } = finding;
  const name = escapeXml(evidence.kind === 'mock' ? `${id} (mock, no agent)` : id);
  const element = status === 'fail' ? 'failure' : 'error';
  const body = escapeXml(describeCase(finding));
  return [
    `    <testcase classname="${escapeXml(suite)}" name="${name}"${file ? ` file="${escapeXml(file)}"` : ''} time="0">`,
    status === 'pass'
      ? `      <system-out>${body}</system-out>`
      : `      <${element} type="${element}" message="${escapeXml(reasons.map(describeReason).join(' '))}">${body}</${element}>`,
    '    </testcase>',
  ].join('\n');
}

function describeCase(finding: Finding): string {
  const {
    subject: { id, title },
    reasons,
    measurements,
    advice,
    evidence,
    detail,
  } = finding;
  const times = measurements.flatMap(({ name, value, bound, isAside }) =>
    value === null || isAside
      ? []
      : `${TIME_NAMES[name]}: ${seconds(value)}${bound === null ? '' : ` (allowed: ${seconds(bound)})`}`,
  );
  return paragraphs(
    title !== id && title,
    reasons.map(describeReason).join('\n'),
    (detail?.kind === 'change'
      ? [`Result: ${nameChange(detail.pair.change)}`, ...describeBothTimes(detail.pair)]
      : times
    ).join('\n'),
    drawSketch(finding),
    advice && explainAdvice(advice),
    EVIDENCE[evidence.kind].meaning,
    `${TIER_LABEL} ${nameGrade(gradeEvidence(finding))}.`,
  );
}
