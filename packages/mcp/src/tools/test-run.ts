import type { Tool } from '../tool.js';
import { CHANNELS, optional, text, WORDS } from './parameters.js';

export const testRun: Tool = {
  name: 'test_run',
  title: 'Run a conversation test',
  description:
    "Runs a conversation test's assertions on a call's evidence: what was said, which tools were called, and what state was left. Missing evidence is inconclusive, and does not pass. With no evidence at all it runs on the mock of the test's scenario, which says nothing about the real agent. Rubrics are not judged.",
  annotations: { readOnlyHint: true },
  command: 'test run',
  parameters: {
    test: {
      type: text().describe('The path of the test, in YAML or JSON. "hotato scenario init" writes a first one.'),
    },
    ...WORDS,
    trace: optional('--trace', text(), "The path of a trace: the agent's tool calls and other events."),
    state: optional('--state', text(), 'The path of a JSON file of what your systems held after the call.'),
    stereo: optional('--stereo', text(), 'The path of a recording with one party on each channel.'),
    ...CHANNELS,
  },
};
