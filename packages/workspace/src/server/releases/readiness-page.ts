import { capitalise, type Status } from '@hotato/base';
import { latestSide } from '@hotato/findings/compare';
import {
  type Content,
  type Figure,
  html,
  type Markup,
  renderBadge,
  renderFigures,
  renderSection,
  type Tone,
} from '@hotato/report/html';
import { formatTime } from '../../days.js';
import type { Release } from '../../releases/find.js';
import { countByDimension, hasChecks } from '../../releases/json.js';
import type { Groups, Readiness } from '../../releases/readiness.js';
import { toDiscardCommand } from '../../releases/text.js';
import { CHANGE_GROUPS, describeRun, describeRunCounts, describeRuns, GROUP_NAMES } from '../../releases/words.js';
import { linkTo } from '../parts.js';
import type { Visit } from '../view.js';
import { linkCheck, STATUS_BADGES, toReleaseLink } from './shared.js';

const LISTED = 25;
const RECENT = 10;

const EFFECTS: Readonly<Record<Status, { text: string; tone: Tone }>> = {
  fail: { text: 'Blocks', tone: 'bad' },
  inconclusive: { text: 'Unknown', tone: 'doubt' },
  pass: { text: 'Doubt', tone: 'doubt' },
};

export const renderReadinessPage = (readiness: Readiness, releases: readonly Release[], visit: Visit): Content => [
  renderWhy(readiness, visit),
  renderFigures(listFigures(readiness)),
  GROUP_NAMES.map((name) => renderGroup(name, readiness, visit)),
  renderSection({
    title: 'Required suites',
    columns: ['Suite', 'Result'],
    rows: readiness.requiredSuites.map(({ name, status, isMocked }) => [
      name,
      html`${renderBadge(status === 'missing' ? { text: 'Did not run', tone: 'bad' } : STATUS_BADGES[status])}${isMocked && ' on a mock'}`,
    ]),
  }),
  renderDimensions(readiness),
  renderSection({
    title: `Runs of ${readiness.candidate.release.name}`,
    columns: ['Run', 'Started', 'Result'],
    rows: readiness.candidate.runs.map((run) => [
      `${run.id}. ${run.name}`,
      formatTime(run.startedAt),
      describeRun(run),
    ]),
    isFolded: readiness.candidate.runs.length > RECENT,
  }),
  renderSection({
    title: 'Latest releases',
    columns: ['Release', 'First recorded', 'Runs', 'Checks'],
    rows: releases
      .slice(0, RECENT)
      .map((each) => [
        { text: each.name, href: toReleaseLink('/', each) },
        formatTime(each.createdAt),
        describeRuns(each),
        describeRunCounts(each),
      ]),
  }),
];

function renderWhy({ obstacles, notes, candidate, base }: Readiness, { store }: Visit): Markup {
  const allWell = `Every check passes${base ? `, and none has been dropped or loosened since ${base.release.name}` : ''}.`;
  return html`<section class="panel why">
    <h2>${obstacles.length > 0 ? `Why ${candidate.release.name} cannot be called ready` : `Why ${candidate.release.name} is ready`}</h2>
    ${
      obstacles.length === 0
        ? html`<p>${allWell}</p>`
        : html`<ul>${obstacles.map(
            ({ effect, text, nextStep, runId }) =>
              html`<li>${renderBadge(EFFECTS[effect])}<div>${text} <span class="note">${nextStep}</span>
                ${runId !== undefined && html`<code>${toDiscardCommand(runId, store.flags)}</code>`}</div></li>`,
          )}</ul>`
    }
    ${notes.map((note) => html`<p class="note">${note}</p>`)}
  </section>`;
}

function listFigures({ groups, pairs, base }: Readiness): Figure[] {
  const figure = (name: string, count: number, tone: Tone): Figure => ({
    name,
    value: String(count),
    tone: count > 0 ? tone : 'plain',
  });
  const passed = pairs.filter(({ after }) => after?.status === 'pass').length;
  return [
    figure(base ? 'New failures' : 'Failures', groups.newFailures.length, 'bad'),
    figure('No verdict', groups.undecided.length, 'doubt'),
    ...(base
      ? [
          figure('Dropped or loosened', groups.dropped.length + groups.loosened.length, 'bad'),
          figure('Still failing', groups.stillFailing.length, 'doubt'),
          figure('Fixed', groups.fixed.length, 'good'),
        ]
      : []),
    figure('Passing', passed, 'plain'),
  ];
}

function renderGroup(name: keyof Groups, { groups, candidate, base }: Readiness, visit: Visit): Content {
  const [{ title, explain }, pairs] = [CHANGE_GROUPS[name], groups[name]];
  const listed = visit.query.all === name ? pairs : pairs.slice(0, LISTED);
  return (
    pairs.length > 0 &&
    html`<section id="${name}"><h2>${title} (${pairs.length})</h2><div class="panel"><ul class="checks">${listed.map(
      (pair) =>
        html`<li>${linkCheck(latestSide(pair), (pair.after || !base ? candidate : base).release)}<span>${explain(pair).join(' ')}</span></li>`,
    )}</ul>
    ${listed.length < pairs.length && html`<p class="rest"><a href="${linkTo(visit, { all: name })}#${name}">Show all ${pairs.length}</a></p>`}
    </div></section>`
  );
}

function renderDimensions(readiness: Readiness): Content {
  const { base, candidate } = readiness;
  const rows = Object.entries(countByDimension(readiness))
    .filter(([, sides]) => hasChecks(sides))
    .map(([name, sides]) => [capitalise(name), describeRunCounts(sides.baseline), describeRunCounts(sides.candidate)]);
  const columns = ['Dimension', base?.release.name ?? '', candidate.release.name];
  return renderSection({ title: 'The checks that both ran, by dimension', columns, rows });
}
