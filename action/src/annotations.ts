import { counted } from '@hotato/base';
import { describeReason, type Finding, worstFirst } from '@hotato/findings';
import { latestSide, type Review } from '@hotato/findings/compare';
import { explainAdvice } from '@hotato/report';
import { selectDropped, selectTermChanges } from '@hotato/report/review';
import type { Annotation } from './log.js';

/** GitHub shows ten of each level. One warning is kept free for a comment that is refused. */
const LIMITS = { error: 10, warning: 9 } as const;

/** Those that matter most, within the limits. */
export function listAnnotations(reviewed: Review): Annotation[] {
  const { findings, errors, regressions, objections, comparison, rules } = reviewed;
  const isNew = new Set(regressions);
  const old = findings.filter((finding) => finding.status !== 'pass' && !isNew.has(finding));

  const all: Annotation[] = [
    ...errors.map((message): Annotation => ({ level: 'error', title: 'hotato', message })),
    ...regressions.toSorted(worstFirst).map((finding) => annotateFinding(finding, 'error')),
    ...objections.map((objection): Annotation => {
      const { id = 'hotato', file } = objection.pair ? latestSide(objection.pair).subject : {};
      return { level: 'error', title: id, message: describeReason(objection), file };
    }),
    ...annotateDropped(selectDropped(reviewed)),
    ...selectTermChanges(comparison).map(
      ({ finding: { subject }, kind, text }): Annotation => ({
        level: 'warning',
        title: `${subject.id} was ${kind}`,
        message: text,
        file: subject.file,
      }),
    ),
    ...old.map((finding) => annotateFinding(finding, rules.failOn === 'new-failure' ? 'warning' : 'error')),
  ];
  return Object.entries(LIMITS).flatMap(([wanted, limit]) =>
    all.filter(({ level }) => level === wanted).slice(0, limit),
  );
}

function annotateDropped(dropped: readonly Finding[]): Annotation[] {
  if (!dropped[0]) return [];
  const title = `${counted(dropped.length, 'check')} of the base did not run`;
  const message = `One is "${dropped[0].subject.id}", and the job summary lists them. Unless they were removed on purpose, check that every shard left its results file.`;
  return [{ level: 'warning', title, message }];
}

function annotateFinding(
  { subject: { title, file, line }, reasons, advice }: Finding,
  level: Annotation['level'],
): Annotation {
  return {
    level,
    title,
    message: [...reasons.map(describeReason), advice ? explainAdvice(advice) : ''].join(' ').trim(),
    file,
    line,
  };
}
