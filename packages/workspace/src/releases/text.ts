import { indent, oneLine, paragraphs, section, table } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { latestSide } from '@hotato/findings/compare';
import { inert, renderMarkdown } from '@hotato/report/review';
import { countByDimension, hasChecks } from './json.js';
import type { Obstacle } from './obstacles.js';
import type { Groups, Readiness } from './readiness.js';
import type { ReleaseSide } from './side.js';
import { ANSWERS, CHANGE_GROUPS, describeRunCounts, describeRuns, GROUP_NAMES } from './words.js';

const MAX_LISTED = 20;

/** An exit code of 0 is what a script takes for leave to ship. */
export const explainExitCode = ({ answer }: Readiness): string[] =>
  answer === 'no-worse'
    ? [
        'The exit code is 0 only because no failure is new. To exit 1 unless a release is ready, add --fail-on not-ready.',
      ]
    : [];

const describeObstacle = ({ text, nextStep }: Obstacle): string => (nextStep ? `${text} ${nextStep}` : text);

/** `storeFlags` are what a printed command needs to reach the same workspace. */
export const toDiscardCommand = (runId: number, storeFlags: string): string =>
  hotatoCommand(`release discard ${runId} --reason 'It did not complete.'${storeFlags}`);

export function renderReadiness(readiness: Readiness, storeFlags: string): string {
  const { candidate, base, groups, answer, obstacles, notes } = readiness;
  const describeSide = (title: string, { release }: ReleaseSide): string[] => [
    title,
    `${release.name} of ${release.agent}`,
    describeRuns(release),
    describeRunCounts(release),
  ];
  const dimensions = Object.entries(countByDimension(readiness))
    .filter(([, sides]) => hasChecks(sides))
    .map(([name, sides]) => [name, describeRunCounts(sides.baseline), '→', describeRunCounts(sides.candidate)]);
  const reasons = obstacles.flatMap((obstacle) => [
    `- ${oneLine(describeObstacle(obstacle))}`,
    ...(obstacle.runId === undefined ? [] : [`  ${toDiscardCommand(obstacle.runId, storeFlags)}`]),
  ]);
  return paragraphs(
    table([...(base ? [describeSide('Base:', base)] : []), describeSide('Candidate:', candidate)]).join('\n'),
    section('The checks that both ran, by dimension:', table(dimensions)),
    ...GROUP_NAMES.map((name) => renderGroup(name, groups)),
    notes.map(oneLine).join('\n'),
    [`hotato release compare: ${ANSWERS[answer].toUpperCase()}.`, ...reasons, ...explainExitCode(readiness)].join('\n'),
  );
}

function renderGroup(name: keyof Groups, groups: Groups): string | false {
  const [{ title, explain }, pairs] = [CHANGE_GROUPS[name], groups[name]];
  const listed = pairs
    .slice(0, MAX_LISTED)
    .flatMap((pair) => [oneLine(latestSide(pair).subject.id), ...explain(pair).map((line) => indent(oneLine(line)))]);
  const more = pairs.length > MAX_LISTED ? [`And ${pairs.length - MAX_LISTED} more. --format md lists them all.`] : [];
  return section(`${title} (${pairs.length}):`, [...listed, ...more]);
}

/** The answer, and then the Action's Markdown without its verdict, whose pass would be taken for ready. */
export function renderReadinessMarkdown(readiness: Readiness): string {
  const { candidate, base, answer, obstacles, notes, review } = readiness;
  const lines = [...obstacles.map(describeObstacle), ...explainExitCode(readiness), ...notes];
  return paragraphs(
    `# ${inert(`${candidate.release.name}${base ? ` against ${base.release.name}` : ''}`, 500)}: ${ANSWERS[answer]}`,
    lines.map((line) => `- ${inert(line, 1000)}`).join('\n'),
    renderMarkdown(review, {
      maxBytes: Infinity,
      heading: `The checks: ${describeRunCounts(candidate.release)}`,
    }).trimEnd(),
  );
}
