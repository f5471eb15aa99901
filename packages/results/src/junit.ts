import { paragraphs, seconds } from '@hotato/base';
import type { Check } from './check.js';
import { EVIDENCE, TIME_NAMES } from './terms.js';

/** XML 1.0 cannot hold most control codes, even escaped. */
const escapeXml = (text: string): string =>
  text
    .replace(/[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, '\uFFFD')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** A check with no verdict is an `error`: viewers show `skipped` as green. */
export function renderJunit(name: string, checks: readonly Check[]): string {
  const count = (wanted: Check['status']): number => checks.filter(({ status }) => status === wanted).length;
  const totals = `name="${escapeXml(name)}" tests="${checks.length}" failures="${count('fail')}" errors="${count('inconclusive')}" time="0"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite ${totals} skipped="0">`,
    ...checks.map((check) => renderCase(name, check)),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}

function renderCase(suite: string, check: Check): string {
  const { id, status, evidence, reasons, file } = check;
  const name = escapeXml(evidence === 'mock' ? `${id} (mock, no agent)` : id);
  const element = status === 'fail' ? 'failure' : 'error';
  const detail = escapeXml(detailOf(check));
  return [
    `    <testcase classname="${escapeXml(suite)}" name="${name}"${file ? ` file="${escapeXml(file)}"` : ''} time="0">`,
    status === 'pass'
      ? `      <system-out>${detail}</system-out>`
      : `      <${element} type="${element}" message="${escapeXml(reasons.join(' '))}">${detail}</${element}>`,
    '    </testcase>',
  ].join('\n');
}

function detailOf({ id, title, reasons, measurements, timeline, advice, evidence }: Check): string {
  const times = measurements.flatMap(({ name, value, bound }) =>
    value === null
      ? []
      : `${TIME_NAMES[name]}: ${seconds(value)}${bound === null ? '' : ` (allowed: ${seconds(bound)})`}`,
  );
  return paragraphs(
    title !== id && title,
    reasons.join('\n'),
    times.join('\n'),
    timeline,
    advice,
    EVIDENCE[evidence].meaning,
  );
}
