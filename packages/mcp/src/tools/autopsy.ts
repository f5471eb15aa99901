import type { Tool } from '../tool.js';
import { RECORDING } from './parameters.js';

export const autopsy: Tool = {
  name: 'autopsy',
  title: "Find a call's incidents",
  description:
    "Lists a recording's turn-taking incidents, worst first: ignored interruptions, false stops, talking over the caller, slow answers, dead air and echo. Give stereo, or caller with agent. Give an incident's id to pin. The exit_code is 0 whatever it finds, so read summary. It saves its findings, and a report that a person can hear, in hotato-output/.",
  annotations: { destructiveHint: false, idempotentHint: true },
  command: 'autopsy',
  parameters: RECORDING,
};
