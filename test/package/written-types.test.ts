import { expect, test } from 'vitest';
import { folderWith } from '../support/index.js';
import { findTypeErrors } from '../support/type-errors.js';

const ACCEPTED = `
  const constant = {
    id: 'refund',
    'x-owner': 'billing',
    assertions: {
      deterministic: [
        { id: 'a', kind: 'tool_call', require_order: ['look_up', 'refund'], count: { max: 1 }, 'x-ticket': 7 },
        { id: 'b', kind: 'latency', field: 'verdict.seconds_to_yield', max: 1, when: ['a'] },
        { id: 'c', kind: 'outcome', any_of: [{ tool_called: 'refund' }, { phrase: 'sorry', role: 'agent' }] },
        { id: 'd', kind: 'state_change', resource: 'orders', field: 'status', from: null, to: 'refunded' },
      ],
      rubric: [{ id: 'e', kind: 'judge_rubric', criterion: 'It is polite.', evidence: ['transcript'] }],
    },
  } as const;
  export const asConst: ConversationTest = constant;

  interface Caller { name: string }
  interface Order { tool: string; until: string }
  declare const [caller, order, tool]: [Caller, Order, string | undefined];
  export const ofInterfaces: ConversationTest = {
    id: 'a',
    caller,
    assertions: { deterministic: [{ id: 'a', kind: 'tool_call', never_before: order }] },
  };
  export const maybeTool: Assertion = { id: 'a', kind: 'latency', tool, max_ms: 500 };
  export const noteOn = (rubric: Rubric): string | undefined => rubric.description;
  export const narrowed = (assertion: Assertion): string => (assertion.kind === 'phrase' ? assertion.regex : '');`;

const REFUSED = [
  `{ id: 'a', kind: 'phrases', regex: 'x' }`,
  `{ id: 'a', kind: 'phrase' }`,
  `{ id: 'a', kind: 'phrase', regex: 'x', absnet: true }`,
  `{ id: 'a', kind: 'phrase', regex: 'x', digits: '1' }`,
  `{ id: 'a', kind: 'latency', tool: 'x' }`,
  `{ id: 'a', kind: 'latency', field: 'verdict.passed', max: 1 }`,
  `{ id: 'a', kind: 'outcome' }`,
  `{ id: 'a', kind: 'outcome', all_of: [{ field_present: 'verdict' }] }`,
  `{ id: 'a', kind: 'sequence', steps: [{}] }`,
];

test('the generated types take a test that is written well, and refuse each mistake', () => {
  const folder = folderWith({
    'package.json': {},
    'tsconfig.json': {
      compilerOptions: { strict: true, module: 'nodenext', noEmit: true, skipLibCheck: true, types: [] },
    },
    'written.ts': [
      `import type { Assertion, ConversationTest, Rubric } from 'hotato';`,
      ACCEPTED,
      ...REFUSED.map((assertion) => `// @ts-expect-error\n(${assertion}) satisfies Assertion;`),
    ].join('\n'),
  });
  expect(findTypeErrors(folder)).toBe('');
});
