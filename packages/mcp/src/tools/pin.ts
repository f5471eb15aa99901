import { boolean } from 'zod';
import type { Tool } from '../tool.js';
import { BOUNDS, expectation, optional, text } from './parameters.js';

export const pin: Tool = {
  name: 'pin',
  title: 'Pin an incident as a contract',
  description:
    "Keeps one incident from autopsy as a regression test: a contract, which is a few seconds of the call's audio, sealed with what the agent should have done. The contract is meant to be committed, so ask whether the caller's voice may be. The exit_code is 0 once it is written; result has its verdict, usually a failure.",
  annotations: { destructiveHint: true },
  command: 'pin',
  parameters: {
    incident: { type: text().describe("An incident's id, such as apx-0123456789ab#1.") },
    expect: expectation('what it failed to do'),
    ...BOUNDS,
    id: optional('--id', text(), "The contract's name: lower-case words joined by hyphens. The default is generated."),
    rationale: optional('--rationale', text(), 'Why this is what the agent should do.'),
    out: optional('--out', text(), 'The folder of contracts. The default is contracts.'),
    force: optional('--force', boolean(), 'Replaces a contract with this id.'),
  },
};
