import { counted } from '@hotato/base';
import { type Check, noLongerChecked } from '@hotato/results';
import type { Annotation } from './log.js';
import type { Report } from './report.js';

/** GitHub shows ten of each level. One warning is kept free for a comment that is refused. */
const LIMITS = { error: 10, warning: 9 } as const;

/** Those that matter most, within the limits. */
export function annotationsOf(report: Report): Annotation[] {
  const { checks, errors = [], comparison, failOn, contractChanges = [] } = report;
  const regressions = comparison?.newlyFailing ?? checks.filter(({ status }) => status !== 'pass');
  const all: Annotation[] = [
    ...errors.map((message): Annotation => ({ level: 'error', title: 'hotato', message })),
    ...regressions.map((check) => ofCheck(check, 'error')),
    ...ofDropped(noLongerChecked(report)),
    ...contractChanges.map(
      ({ id, kind, detail, file }): Annotation => ({
        level: 'warning',
        title: `${id} was ${kind}`,
        message: detail,
        file,
      }),
    ),
    ...(comparison?.stillFailing ?? []).map((check) => ofCheck(check, failOn === 'new-failure' ? 'warning' : 'error')),
  ];
  return Object.entries(LIMITS).flatMap(([wanted, limit]) =>
    all.filter(({ level }) => level === wanted).slice(0, limit),
  );
}

function ofDropped(dropped: readonly Check[]): Annotation[] {
  if (!dropped[0]) return [];
  const title = `${counted(dropped.length, 'check')} of the base did not run`;
  const message = `One is "${dropped[0].id}", and the job summary lists them. Unless they were removed on purpose, check that every shard left its results file.`;
  return [{ level: 'warning', title, message }];
}

function ofCheck({ title, reasons, advice = '', file, line }: Check, level: Annotation['level']): Annotation {
  return { level, title, message: [...reasons, advice].join(' ').trim(), file, line };
}
