import { exists, HotatoError, readText } from '@hotato/base';
import { SIGNATURE } from '@hotato/report/html';
import { number } from 'zod';
import type { Tool } from '../tool.js';
import { BOUNDS, expectation, optional, RECORDING, text } from './parameters.js';

export const voiceEvalRun: Tool = {
  name: 'voice_eval_run',
  title: 'Score turn-taking',
  description:
    'Measures whether a voice agent stopped when the caller cut in, held through "mhm", or answered in time. Give exactly one of: stereo, caller with agent, or suite. Returns the run envelope: events[].verdict has the measurements and reasons, and events[].fix the setting to try. A mono mix gets no verdict. To find out what went wrong in a call, use autopsy.',
  annotations: { destructiveHint: false, idempotentHint: true },
  command: 'run',
  parameters: {
    ...RECORDING,
    suite: optional(
      '--suite',
      text(),
      'Scores calls that ship with hotato, which say nothing about your agent: barge-in, silver or gold, each also with -defects.',
    ),
    onset_sec: optional('--onset', number().min(0), 'When the caller cuts in. Without it, the moments are found.'),
    expect: expectation('yield'),
    ...BOUNDS,
    report_path: optional(
      '--html',
      text().regex(/\.html$/, 'It must end in .html'),
      "Where to write a report that a person can hear, ending in .html. It holds the caller's audio, so hotato-output/ is a good place.",
    ),
  },
  check({ report_path: path }) {
    if (typeof path === 'string' && exists(path) && !readText(path).includes(SIGNATURE))
      throw new HotatoError(
        'file_exists',
        `${path} already exists, and is no report of hotato's. Choose another name.`,
      );
  },
};
