import { join } from 'node:path';
import { loadCall } from '@hotato/api';
import { paragraphs } from '@hotato/base';
import { buildResult, extractLabel, type Stack, scoreCall } from '@hotato/core';
import { review } from '@hotato/findings/compare';
import { nameFixtures } from '@hotato/run';
import type { CommandDefinition } from '../../command.js';
import { addStackFlag } from '../../flags/call.js';
import { listenTo, savePage, toPage } from '../../output/result-files.js';
import { toRunOutcome } from '../run.js';
import { OUTPUT_FOLDER } from '../triage/shared.js';
import { writeDemoCalls } from './demo-calls.js';
import { folderArgs, withNext } from './next.js';

interface Flags {
  readonly fail?: boolean;
  readonly out: string;
  readonly stack: Stack;
}

const INTRODUCTION = 'Four bundled calls with a bad agent, which fails three of them on purpose.';

export const demo: CommandDefinition<Flags> = {
  name: 'demo',
  summary: 'see what a failure looks like, on calls that ship with hotato',
  details:
    'It scores four calls with a deliberately bad agent, and writes a report in which you can play them. It needs no agent, key or network.',
  exitCodes: { 0: 'done', 1: 'with --fail, since the bad agent fails', 2: 'bad input' },
  schema: 'envelope.schema.json',
  configure(command) {
    addStackFlag(command)
      .option('--fail', 'exit 1, as these failures would in CI')
      .option('--out <dir>', 'where to write the calls and the report', OUTPUT_FOLDER);
  },
  run({ fail, out, stack }) {
    const results = writeDemoCalls(out, 'before').calls.map(({ label, path }) => {
      const call = loadCall(path, { stack });
      return buildResult({ id: label.id, title: label.title ?? label.id }, call, scoreCall(call, extractLabel(label)));
    });
    const suite = { name: 'demo' };
    const { findings, exitCode, text, json, page } = toRunOutcome(nameFixtures(results, suite), {
      suite,
      stack,
      policy: fail ? 'usual' : 'no-fail',
    });
    const reportPath = savePage(join(out, 'demo.html'), () =>
      toPage({ name: 'demo', review: review({ findings }), page }),
    );
    return withNext(
      {
        exitCode,
        text: () => paragraphs(INTRODUCTION, text(), listenTo(reportPath)),
        json: () => ({ ...json(), report_path: reportPath }),
      },
      { purpose: 'find such a moment, pin it and check a fix', args: ['start', '--demo', ...folderArgs('--out', out)] },
    );
  },
};
