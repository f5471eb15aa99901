import { callTime, counted, type Status } from '@hotato/base';
import type { AssertionResult, ConversationResult, RubricResult } from '@hotato/conversation';
import type { Call } from '@hotato/core';
import { notesOn } from '../../text/conversation.js';
import type { Badge, Card, DrawnMoment, Table, TableCell, TranscriptLine } from '../page.js';
import { momentAt, toLines, toScene } from './moments.js';

const MAX_MOMENTS = 3;
export const BADGES: Readonly<Record<Status, Badge>> = {
  pass: { text: 'Pass', tone: 'good' },
  fail: { text: 'Fail', tone: 'bad' },
  inconclusive: { text: 'Inconclusive', tone: 'doubt' },
};

/** Worst first. */
const STATUSES: Readonly<Record<RubricResult['status'], Badge>> = {
  FAIL: BADGES.fail,
  ERROR: { text: 'Error', tone: 'doubt' },
  INCONCLUSIVE: BADGES.inconclusive,
  PASS: BADGES.pass,
};

export function showTest(result: ConversationResult): Partial<Card> {
  const { deciding, runs } = result;
  const { call, assertions, rubrics } = deciding;
  const transcript = toMarkedLines(call, assertions.results);
  const passes = assertions.results.filter(({ status }) => status === 'PASS').length;
  const which = runs.length > 1 ? ` in run ${runs.indexOf(deciding) + 1}, ${call.name}` : '';
  return {
    sentences: [`${passes} of ${counted(assertions.results.length, 'assertion')} passed${which}.`, ...notesOn(result)],
    table: tabulateAssertions(assertions.results, rubrics),
    moments: call.recording ? listFaultMoments(call, assertions.results, transcript) : [],
    transcript,
  };
}

export function tabulateAssertions(results: readonly AssertionResult[], rubrics: readonly RubricResult[] = []): Table {
  const order = Object.values(STATUSES);
  const rows = [
    ...results.map(({ status, id, expected, seen, at }): [Badge, ...TableCell[]] => [
      STATUSES[status],
      id,
      expected,
      at === undefined ? seen : `${seen} (at ${callTime(at)})`,
    ]),
    ...rubrics.map(({ status, id, model, reason }): [Badge, ...TableCell[]] => [
      STATUSES[status],
      id,
      `A rubric${model === null ? '' : `, judged by ${model}`}: not deterministic`,
      reason,
    ]),
  ];
  return {
    title: 'Assertions',
    columns: ['Status', 'Assertion', 'Expected', 'Seen'],
    rows: rows.sort(([a], [b]) => order.indexOf(a) - order.indexOf(b)),
  };
}

function listFaultMoments(
  call: Call,
  results: readonly AssertionResult[],
  transcript: TranscriptLine[] | undefined,
): DrawnMoment[] {
  const scene = toScene(call, transcript);
  return results
    .flatMap(({ id, status, seen, at }) =>
      status === 'FAIL' && at !== undefined && at < scene.timeline.durationSec
        ? { ...momentAt(scene, at, 'here'), caption: `${id}: ${seen}` }
        : [],
    )
    .slice(0, MAX_MOMENTS);
}

/** An assertion about words gives the start of the segment that it is about. */
export function toMarkedLines(call: Call, results: readonly AssertionResult[]): TranscriptLine[] | undefined {
  const failed = results.filter(({ status, spanIds }) => status === 'FAIL' && !spanIds?.length);
  return toLines(call)?.map((line, turn) => ({
    ...line,
    faults: failed
      .filter(({ at, hits }) =>
        hits ? hits.some((hit) => hit.turn === (line.reportedTurn ?? turn)) : at !== undefined && at === line.start,
      )
      .map(({ id }) => id),
  }));
}
