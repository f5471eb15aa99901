import { join } from 'node:path';
import { oneLine } from '@hotato/base';
import { writeFailurePage } from '@hotato/page';
import { attachToTest, type Match } from '@hotato/results';
import type { MatcherContext } from './matcher.js';

// Read once, since tests may replace the environment.
const FOLDER = process.env.HOTATO_FAILURES || join('.hotato', 'failures');

/** Writes the page of a matcher that did not pass, and gives its message with a last line that names the page. */
export function withPage(message: string, match: Match, context: MatcherContext): string {
  const { finding } = match;
  if (!finding || FOLDER === 'off') return message;
  const [assertion = ''] = message.split('\n', 1);
  const { currentTestName: testName } = context as { readonly currentTestName?: string };
  const written = writeFailurePage(FOLDER, { ...match, finding, assertion, testName });
  if ('reason' in written) return `${message}\n${oneLine(written.reason)}`;
  const line = oneLine(`${written.hasAudio ? 'Listen' : 'Report'}: ${written.path}`);
  attachToTest(context, line, written.path);
  return `${message}\n${line}`;
}
