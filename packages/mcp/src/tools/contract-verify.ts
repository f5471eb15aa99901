import type { Tool } from '../tool.js';
import { text, WORDS } from './parameters.js';

export const contractVerify: Tool = {
  name: 'contract_verify',
  title: 'Verify contracts',
  description:
    'Checks the seal of each contract in a folder, scores its stored audio against its label, and runs its assertions. It does not call the agent, so a pinned failure still fails here after the agent is fixed. A folder with no contracts is an error.',
  annotations: { readOnlyHint: true },
  command: 'contract verify',
  parameters: {
    dir: { type: text().describe('The path of one contract, or of a folder of them, such as contracts.') },
    ...WORDS,
  },
};
