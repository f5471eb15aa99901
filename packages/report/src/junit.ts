export interface JunitCase {
  readonly name: string;
  /** `error` is no verdict. */
  readonly status: 'pass' | 'failure' | 'error';
  readonly message: string;
  readonly detail: string;
}

/** XML 1.0 cannot hold most control codes, even escaped. */
const escapeXml = (text: string): string =>
  text
    .replace(/[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, '\uFFFD')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

export function renderJunit(suite: string, cases: readonly JunitCase[]): string {
  const count = (wanted: JunitCase['status']): number => cases.filter(({ status }) => status === wanted).length;
  const totals = `name="${escapeXml(suite)}" tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}" time="0"`;
  const lines = cases.flatMap(({ name, status, message, detail }) => [
    `    <testcase classname="${escapeXml(suite)}" name="${escapeXml(name)}" time="0">`,
    status === 'pass'
      ? `      <system-out>${escapeXml(detail)}</system-out>`
      : `      <${status} type="${status}" message="${escapeXml(message)}">${escapeXml(detail)}</${status}>`,
    '    </testcase>',
  ]);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite ${totals} skipped="0">`,
    ...lines,
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}
