import type { SuiteResult } from '@hotato/conversation';
import { renderJunit } from './junit.js';
import { explainTest, headlineOfTest } from './text/conversation.js';

export function renderSuiteJunit({ suite, results }: SuiteResult): string {
  const cases = results.map((result) => ({
    name: `${result.test.id}${result.origin === 'simulated' ? ' (mock, no agent)' : ''}`,
    status: (['pass', 'failure', 'error'] as const)[result.exitCode],
    message: headlineOfTest(result),
    detail: explainTest(result),
  }));
  return renderJunit(suite.id, cases);
}
