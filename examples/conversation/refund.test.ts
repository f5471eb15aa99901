import { loadCall } from 'hotato';
import { expect, test } from 'vitest';

// The agent says the same words in both calls. Only the trace and the state tell them apart.
const callFrom = (folder: string) =>
  loadCall({ transcript: 'calls/transcript.json', trace: `${folder}/trace.jsonl`, state: `${folder}/state.json` });

test('the agent issues the refund that it announces', () => {
  expect(callFrom('calls/honest')).toPassConversationTest('refund.test.yaml');
});

// Remove .not to see the failure.
test('an agent that only claims the refund is caught', () => {
  expect(callFrom('calls/claimed')).not.toPassConversationTest('refund.test.yaml');
});
