import { counted, seconds } from '@hotato/base';
import type {
  AssertionResult,
  AssertionRun,
  ConversationResult,
  RubricResult,
  SuiteResult,
} from '@hotato/conversation';
import type { Call } from '@hotato/core';
import { notesOn } from '@hotato/render';
import { checksOfAssertions, checksOfSuite, checksOfTest } from '@hotato/results';
import type { Badge, Card, Cell, Line, Moment, Page, Table } from '../page.js';
import { BADGES, type CheckOptions, pageOfChecks } from './checks.js';
import { linesOf, momentAt, sceneOf } from './moments.js';
import { type EvidenceFiles, testOfConversation } from './test-code.js';

const MAX_MOMENTS = 3;
/** Worst first. */
const STATUSES: Readonly<Record<RubricResult['status'], Badge>> = {
  FAIL: BADGES.fail,
  ERROR: { text: 'Error', tone: 'doubt' },
  INCONCLUSIVE: BADGES.inconclusive,
  PASS: BADGES.pass,
};

export interface TestOptions extends CheckOptions {
  /** Where the call's evidence came from, for the test code. */
  readonly files?: EvidenceFiles;
}

export function pageOfTest(result: ConversationResult, { base, files }: TestOptions = {}): Page {
  const { id, path } = result.test;
  const snippets = files && path ? [testOfConversation(id, path, files)] : [];
  return pageOfChecks(checksOfTest(result), {
    kind: 'Conversation test',
    subject: id,
    base,
    detailOf: () => ({ ...detailOfTest(result), snippets }),
  });
}

export function pageOfSuite(summary: SuiteResult, { base }: CheckOptions = {}): Page {
  return pageOfChecks(checksOfSuite(summary), {
    kind: 'Conversation suite',
    subject: summary.suite.name,
    base,
    detailOf: (_, index) => detailOfTest(summary.results[index] as ConversationResult),
  });
}

export function pageOfAssertions(run: AssertionRun, call: Call, path: string, { base }: CheckOptions = {}): Page {
  const transcript = markedLinesOf(call, run.results);
  const scene = call.recording && sceneOf(call, transcript);
  return pageOfChecks(checksOfAssertions(run, call, path), {
    kind: 'Assertions',
    subject: path,
    base,
    transcript,
    detailOf(_, index) {
      const { id, kind, status, expected, seen, at } = run.results[index] as AssertionResult;
      const moments = scene && status === 'FAIL' && at !== undefined ? [momentAt(scene, at, id)] : [];
      return { subtitle: kind, sentences: [seen, `Expected: ${expected}`], moments };
    },
  });
}

export function detailOfTest(result: ConversationResult): Partial<Card> {
  const { deciding, runs } = result;
  const { call, assertions, rubrics } = deciding;
  const transcript = markedLinesOf(call, assertions.results);
  const passes = assertions.results.filter(({ status }) => status === 'PASS').length;
  const which = runs.length > 1 ? ` in run ${runs.indexOf(deciding) + 1}, ${call.name}` : '';
  return {
    sentences: [`${passes} of ${counted(assertions.results.length, 'assertion')} passed${which}.`, ...notesOn(result)],
    table: tableOfAssertions(assertions.results, rubrics),
    moments: call.recording ? momentsOfFaults(call, assertions.results, transcript) : [],
    transcript,
  };
}

export function tableOfAssertions(results: readonly AssertionResult[], rubrics: readonly RubricResult[] = []): Table {
  const order = Object.values(STATUSES);
  const rows = [
    ...results.map(({ status, id, expected, seen, at }): [Badge, ...Cell[]] => [
      STATUSES[status],
      id,
      expected,
      at === undefined ? seen : `${seen} (${seconds(at)})`,
    ]),
    ...rubrics.map(({ status, id, model, reason }): [Badge, ...Cell[]] => [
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

function momentsOfFaults(call: Call, results: readonly AssertionResult[], transcript: Line[] | undefined): Moment[] {
  const scene = sceneOf(call, transcript);
  return results
    .flatMap(({ id, status, seen, at }) =>
      status === 'FAIL' && at !== undefined && at < scene.timeline.durationSec
        ? { ...momentAt(scene, at, 'here'), caption: `${id}: ${seen}` }
        : [],
    )
    .slice(0, MAX_MOMENTS);
}

/** An assertion about words gives the start of the segment that it is about. */
function markedLinesOf(call: Call, results: readonly AssertionResult[]): Line[] | undefined {
  const failed = results.filter(({ status, spanIds }) => status === 'FAIL' && !spanIds?.length);
  return linesOf(call)?.map((line, turn) => ({
    ...line,
    faults: failed
      .filter(({ at, hits }) => (hits ? hits.some((hit) => hit.turn === turn) : at !== undefined && at === line.start))
      .map(({ id }) => id),
  }));
}
