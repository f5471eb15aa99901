import { counted, indent, oneLine, paragraphs, quoteCommand, type Status } from '@hotato/base';
import {
  type ConversationResult,
  type Scorecard,
  type TestRun,
  type TestSuite,
  toScorecard,
} from '@hotato/conversation';
import { describeReliability } from '@hotato/findings';
import { findSuiteOrigin, MOCK_NOTICE, measureSuite } from '../conversation-terms.js';
import { STATUS_WORDS } from '../names.js';
import { describeCounts, explainAssertion } from './assertions.js';
import { renderRubricResults } from './rubric.js';

const MAX_RUNS_NAMED = 5;

const titleTest = ({ test, status }: ConversationResult): string => `${STATUS_WORDS[status]} ${oneLine(test.id)}`;

/** The checks that did not pass, then the scorecard, then what else the reader must know. */
export function explainTest(result: ConversationResult): string {
  const { test, deciding, origin } = result;
  return paragraphs(
    explainFaults(result),
    renderScorecard(toScorecard(deciding.assertions.results), test.reportDimensions),
    renderRubricResults(deciding.rubrics),
    [...notesOn(result), ...(origin === 'simulated' ? [MOCK_NOTICE] : [])].join('\n'),
  );
}

export const renderTest = (result: ConversationResult): string => paragraphs(explainTest(result), titleTest(result));

export function renderSuite(suite: TestSuite, results: readonly ConversationResult[]): string {
  const having = (wanted: Status): ConversationResult[] => results.filter(({ status }) => status === wanted);
  const refused = having('inconclusive').length > 0 ? `, ${having('inconclusive').length} with no verdict` : '';
  return paragraphs(
    having('pass')
      .map((result) => `${titleTest(result)} (${counted(result.runs.length, 'run')})`)
      .join('\n'),
    [...having('fail'), ...having('inconclusive')].map(renderInSuite).join('\n\n'),
    renderScorecard(toScorecard(results.flatMap(({ deciding }) => deciding.assertions.results))),
    [
      `hotato suite ${oneLine(suite.id)}: ${having('pass').length} passed, ${having('fail').length} failed${refused}`,
      describeReliability(measureSuite(results)),
      ...(findSuiteOrigin(results) === 'simulated' ? [MOCK_NOTICE] : []),
    ].join('\n'),
  );
}

function renderInSuite(result: ConversationResult): string {
  const noScenario =
    !result.test.scenarioPath &&
    !result.deciding.call.live &&
    `A suite takes no evidence. Give this test a "scenario", or run it with ${quoteCommand('test run FILE')}.`;
  const rubrics = result.gateJudge && renderRubricResults(result.deciding.rubrics);
  const body = paragraphs(explainFaults(result), rubrics, notesOn(result).join('\n'), noScenario);
  return body ? `${titleTest(result)}\n${indent(body)}` : titleTest(result);
}

/** Each check is shown once, as the first run in which it did not pass saw it. */
function explainFaults({ runs }: ConversationResult): string {
  const faults = new Map<string, { text: string; runs: TestRun[] }>();
  for (const run of runs) {
    for (const result of run.assertions.results) {
      if (result.status === 'PASS') continue;
      const key = `${result.status} ${result.id}`;
      if (!faults.get(key)?.runs.push(run)) faults.set(key, { text: explainAssertion(result), runs: [run] });
    }
  }
  const where = (failed: readonly TestRun[]): string => {
    if (failed.length === runs.length) return `all ${runs.length} runs`;
    const names = failed
      .slice(0, MAX_RUNS_NAMED)
      .map((run) => `run ${runs.indexOf(run) + 1}, ${oneLine(run.call.name)}`);
    return names.join('; ') + (failed.length > MAX_RUNS_NAMED ? `; and ${failed.length - MAX_RUNS_NAMED} more` : '');
  };
  return [...faults.values()]
    .map((fault) => (runs.length > 1 ? `${fault.text}\n  In:       ${where(fault.runs)}` : fault.text))
    .join('\n\n');
}

function renderScorecard(scorecard: Scorecard, alwaysShown: readonly string[] = []): string {
  return Object.entries(scorecard)
    .filter(([name, { ids }]) => ids.length > 0 || alwaysShown.includes(name))
    .map(([name, tally]) => `${name.padEnd(14)}${tally.ids.length > 0 ? describeCounts(tally) : 'no checks'}`)
    .join('\n');
}

export function notesOn(result: ConversationResult): string[] {
  const { test, runs, deciding, reliability, passRate, gateJudge, origin } = result;
  const { improvised } = deciding.call.live ?? {};
  const isAdvisory = test.rubrics.length > 0 && !gateJudge;
  return [
    runs.length > 1 && describeReliability(reliability, passRate),
    origin === 'real' &&
      runs.length < test.repetitions &&
      `The test asks for ${test.repetitions} repetitions, but was given ${counted(runs.length, 'call')}, and each counts once.`,
    isAdvisory &&
      (test.assertions.length > 0
        ? 'Rubrics are advisory, and did not decide this verdict.'
        : 'The test has only rubrics, which are advisory. Add an assertion, or gate on them with --gate-judge or gateJudge.'),
    improvised?.isFinished === false && 'The model that played the caller ran out of turns before it had finished.',
    improvised !== undefined &&
      `A model played the caller. To play its lines again with no model, give ${improvised.script} to "test run --scenario", or to loadScript().`,
  ].filter((note) => note !== false);
}
