import { capitalise, shellPath, shellWord } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { describeReason, type Finding, gradeEvidence } from '@hotato/findings';
import { explainGrade, TIER_SCALE } from '@hotato/report';
import { type Content, html, renderCard, renderSection, toCard } from '@hotato/report/html';
import { EVIDENCE } from '@hotato/report/review';
import { formatTime } from '../../days.js';
import { listAgents } from '../../ingest/agents.js';
import { type CheckRecord, readCheck } from '../../releases/check.js';
import { listRecordings } from '../../releases/check-calls.js';
import { listReleases, pickRelease, selectAgent } from '../../releases/find.js';
import { toReleaseJson, toRunJson } from '../../releases/json.js';
import { toCheckJson } from '../../releases/stored-check.js';
import { STATUS_BADGES, toReleaseLink } from '../releases/shared.js';
import { defineView } from '../view.js';

const RECENT = 30;

export const check = defineView({
  path: '/check/:id',
  kind: 'check',
  under: '/scenarios',
  async load({ store, params, query: { agent, release } }) {
    const releases = await listReleases(store);
    const candidates = release === undefined ? selectAgent(releases, agent) : [pickRelease(releases, release, agent)];
    const record = await readCheck(store, params.id ?? '', candidates, releases);
    return { ...record, isAgentAdded: (await listAgents(store)).some(({ id }) => id === record.release.agent) };
  },
  toJson: ({ release, finding, calls, results, history }) => ({
    release: toReleaseJson(release),
    check: toCheckJson(finding),
    call_ids: calls.map(({ id }) => id),
    results: results.map(({ run, finding: each }) => ({ run: toRunJson(run), status: each.status })),
    history: history.map(({ release: each, status }) => ({ release_id: each.name, status })),
  }),
  render: ({ release, finding, calls, isAgentAdded, results, history }, { path, store }) => ({
    title: finding.subject.id,
    verdict: { ...STATUS_BADGES[finding.status], text: `${STATUS_BADGES[finding.status].text} in ${release.name}` },
    notes: [
      `A check of the agent "${release.agent}". ${EVIDENCE[finding.evidence.kind].meaning}`,
      explainGrade(gradeEvidence(finding)),
      TIER_SCALE,
    ],
    body: [
      html`<section><h2>What happened</h2>${renderCard(toCard(finding, {}), { id: 'check', clips: new Map(), isAlone: true })}</section>`,
      renderListening({ release, finding, calls }, isAgentAdded, store.flags),
      renderSection({
        title: 'Assertions',
        columns: ['Result', 'Assertion', 'Kind', 'Dimension'],
        rows: (finding.assertions ?? []).map(({ status, id, kind, dimension = '' }) => [
          STATUS_BADGES[status],
          id,
          kind,
          capitalise(dimension),
        ]),
      }),
      renderSource(finding),
      renderSection({
        title: `Runs of ${release.name}`,
        columns: ['Run', 'Started', 'Result', 'Why'],
        rows: results.map(({ run, finding: each }) => [
          `${run.id}. ${run.name}${run.discardedBy === null ? '' : ', discarded'}`,
          formatTime(run.startedAt),
          STATUS_BADGES[each.status],
          each.reasons.map(describeReason).join(' '),
        ]),
      }),
      renderSection({
        title: 'In the latest releases',
        columns: ['Release', 'First recorded', 'Result'],
        rows: history
          .slice(0, RECENT)
          .map(({ release: each, status }) => [
            { text: each.name, href: toReleaseLink(path, each) },
            formatTime(each.createdAt),
            STATUS_BADGES[status],
          ]),
      }),
    ],
  }),
});

/** A run's audio is not copied into the workspace, so it can be heard only once it has been ingested. */
function renderListening(
  { release, finding, calls }: Pick<CheckRecord, 'release' | 'finding' | 'calls'>,
  isAgentAdded: boolean,
  storeFlags: string,
): Content {
  const links = calls.map(({ id, name }) => html`<p><a href="/conversation/${id}">Play ${name}</a></p>`);
  if (links.length > 0) return html`<section><h2>Listen</h2><div class="panel">${links}</div></section>`;
  const paths = listRecordings(finding).map(shellPath).join(' ');
  if (finding.evidence.kind !== 'live' || paths === '') return false;
  const agent = shellWord(release.agent);
  const commands = [
    ...(isAgentAdded ? [] : [`fleet agent add --agent-id ${agent}`]),
    `fleet ingest --agent ${agent} --release ${shellWord(release.name)} --origin live-test ${paths}`,
  ];
  return html`<section><h2>Listen</h2><div class="panel"><p>To play the call here, run this in the folder where the check ran.</p>
    ${commands.map((command) => html`<p><code>${hotatoCommand(command + storeFlags)}</code></p>`)}</div></section>`;
}

function renderSource(finding: Finding): Content {
  const { file, line, variant } = finding.subject;
  const rows = Object.entries({
    'Written in': file && `${file}${line ? `:${line}` : ''}`,
    'Run on': variant,
    'Its audio': listRecordings(finding).join(', '),
  }).flatMap(([name, value]) => (value ? html`<p>${name}: <code>${value}</code></p>` : []));
  return rows.length > 0 && html`<section><h2>Where to find it</h2><div class="panel">${rows}</div></section>`;
}
