import { dirname, join } from 'node:path';
import { asArgument, HotatoError, paragraphs, table } from '@hotato/base';
import type { Report } from '@hotato/findings';
import { review } from '@hotato/findings/compare';
import { HEADER, renderTrust, toTrustJson } from '@hotato/report';
import { toReviewPage } from '@hotato/report/html';
import { runChecks } from '@hotato/run';
import type { DoctorJson } from '@hotato/schema';
import { type Autopsy, assessTrust, type CallFile, listAudioPaths } from '@hotato/triage';
import type { CommandDefinition, Outcome } from '../../command.js';
import { type AudioFlags, addAudioFlags } from '../../flags/call.js';
import { toFlag } from '../../flags/option.js';
import { listenTo, savePage } from '../../output/result-files.js';
import { runAutopsy } from '../triage/autopsy.js';
import { inputFrom, OUTPUT_FOLDER } from '../triage/shared.js';
import { checkMachine, checkScoring, type HealthCheck } from './health.js';
import { folderArgs, type Next, withNext } from './next.js';

interface Flags extends AudioFlags {
  readonly out: string;
}

export const doctor: CommandDefinition<Flags> = {
  name: 'doctor',
  summary: 'check that hotato works here, or that a recording is usable',
  exitCodes: {
    0: 'all is well, or the recording is scorable',
    1: 'a check of the install failed',
    2: 'bad input or not scorable',
  },
  schema: 'doctor.schema.json',
  configure(command) {
    addAudioFlags(command.argument('[file]', 'a recording')).option(
      '--out <dir>',
      'where to write the report',
      OUTPUT_FOLDER,
    );
  },
  run(flags, [named]) {
    const input = inputFrom(flags, named);
    if (input === '')
      throw new HotatoError('missing_input', 'The recording has an empty name. Name a file, or leave it out.');
    return input === undefined ? examineInstall(flags) : examineRecording(input, flags);
  },
};

async function examineInstall({ out, stack }: Flags): Promise<Outcome> {
  const score = (name: string): Promise<Report> => runChecks([{ kind: 'fixtures', name, stack }]);
  const [good, bad] = [await score('barge-in'), await score('barge-in-defects')];
  const reportPath = savePage(join(out, 'doctor.html'), () =>
    toReviewPage(review(good), { kind: 'Suite', subject: 'barge-in', stack }),
  );
  const output: HealthCheck = reportPath
    ? { name: 'reports', status: 'ok', detail: `Can be written in ${out}.` }
    : { name: 'reports', status: 'fail', detail: `Cannot be written in ${out}. Choose another folder with --out.` };
  const checks = [...checkMachine(), checkScoring(good, bad), output];
  const isWell = checks.every(({ status }) => status !== 'fail');
  return withNext(
    {
      exitCode: isWell ? 0 : 1,
      text: () =>
        paragraphs(
          table(checks.map(({ name, status, detail }) => [status.toUpperCase(), name, detail])).join('\n'),
          listenTo(reportPath),
        ),
      json: (): Partial<DoctorJson> => ({ ...HEADER, kind: 'doctor', checks, report_path: reportPath }),
    },
    isWell
      ? { purpose: 'see what a failure looks like', args: ['demo', ...folderArgs('--out', out)] }
      : { purpose: 'put that right and check again', args: ['doctor', ...folderArgs('--out', out)] },
  );
}

function examineRecording(input: CallFile['input'], flags: Flags): Outcome {
  const autopsy = runAutopsy(input, flags);
  const trust = assessTrust(autopsy.call);
  // The autopsy gives its own warnings.
  const warnings = trust.warnings.filter((warning) => !autopsy.found.warnings.includes(warning));
  return withNext(
    {
      exitCode: trust.refusal ? 2 : autopsy.exitCode,
      text: () =>
        trust.refusal ? renderTrust(trust) : paragraphs(renderTrust({ ...trust, warnings }), autopsy.text()),
      json: (): Partial<DoctorJson> => ({
        ...HEADER,
        kind: 'doctor',
        trust: toTrustJson(trust),
        autopsy: autopsy.json(),
      }),
    },
    trust.refusal ? retryWith(autopsy.found) : nextAfter(autopsy.found, flags),
  );
}

/** No command can mend a recording, so this is the one to run on a new export. */
const retryWith = ({ file }: Autopsy): Next => ({
  purpose: 'once that is put right, check it again',
  args: ['doctor', ...audioArgs(file), ...readingArgs(file)],
});

function nextAfter({ id, file, incidents }: Autopsy, { out }: Flags): Next {
  const rank = incidents.findIndex(({ failed }) => failed) + 1;
  if (rank > 0)
    return {
      purpose: 'keep the worst moment as a contract',
      args: ['pin', `${id}#${rank}`, ...folderArgs('--from', out)],
    };
  return {
    purpose: 'look at the calls beside it',
    args: [
      'scan',
      asArgument(dirname(listAudioPaths(file)[0] as string)),
      ...readingArgs(file),
      ...folderArgs('--out', out),
    ],
  };
}

const audioArgs = ({ input }: CallFile): string[] =>
  typeof input === 'string' ? ['--stereo', input] : ['--caller', input.caller, '--agent', input.agent];

function readingArgs({ callerChannel, agentChannel, thresholds = {} }: CallFile): string[] {
  return [
    ...Object.entries({ callerChannel, agentChannel }).flatMap(([key, at]) =>
      at === undefined ? [] : [toFlag(key), String(at)],
    ),
    ...Object.entries(thresholds).flatMap(([name, value]) => ['--threshold', `${name}=${value}`]),
  ];
}
