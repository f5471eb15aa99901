import { capitalise, counted } from '@hotato/base';
import { describeReason } from '@hotato/findings';
import { type Content, html, type Markup, renderBadge, renderShare, SEVERITY_BADGES } from '@hotato/report/html';
import { type CheckCluster, type ClusterFilter, countMembers, type MomentCluster } from '../../releases/clusters.js';
import type { Release } from '../../releases/find.js';
import { ORIGINS } from '../../store/index.js';
import { linkTo } from '../parts.js';
import type { Visit } from '../view.js';
import { linkCheck, STATUS_BADGES, toReleaseLink } from './shared.js';

const LISTED = 10;

const CALLS = { real: 'Real calls', 'live-test': 'Live test calls', mock: 'Mock calls' } as const;
const CHECKS = { ...CALLS, real: 'Stored calls', none: 'No call' } as const;

export const linkMoments = (
  { origin, kind, severity }: MomentCluster,
  filter: ClusterFilter,
  status?: string,
): string => linkTo({ path: '/review', query: { ...filter, origin, kind, severity, status } });

/** A panel for each origin that has any. `render` is given the size of the largest in its panel. */
function renderByOrigin<Cluster extends { readonly origin: string }>(
  clusters: readonly Cluster[],
  titles: Readonly<Record<Cluster['origin'], string>>,
  measure: (cluster: Cluster) => number,
  render: (cluster: Cluster, bar: Markup) => Markup,
): Content {
  return [...ORIGINS, 'none'].map((origin: Cluster['origin']) => {
    const own = clusters.filter((cluster) => cluster.origin === origin);
    const largest = Math.max(...own.map(measure));
    const drawBar = (size: number): Markup =>
      html`<span class="size">${renderShare(size / largest)}<b>${size}</b></span>`;
    return (
      own.length > 0 &&
      html`<div class="panel clusters"><h3>${titles[origin]}</h3>${own.map((cluster) => render(cluster, drawBar(measure(cluster))))}</div>`
    );
  });
}

export function renderCheckClusters(
  clusters: readonly CheckCluster[],
  release: Release | undefined,
  visit: Visit,
): Markup {
  if (!release)
    return html`<section><h2>Checks</h2><p class="panel note">No recorded run fits. Add --release to a command that checks your agent.</p></section>`;
  const renderCluster = ({ id, dimension, kind, code, status, members }: CheckCluster, bar: Markup): Markup => {
    const isChosen = visit.query.cluster === id;
    const listed = isChosen ? members : members.slice(0, LISTED);
    return html`<details id="${id}" ${isChosen && 'open'}>
      <summary class="cluster">${renderBadge(STATUS_BADGES[status])}<span class="what"><b>${code === 'assertion' ? kind : code}</b>
        <span class="note">${capitalise(dimension)} · ${code === 'assertion' ? code : kind}</span></span>${bar}<span class="where">Show the checks</span></summary>
      <ul class="checks">${listed.map((finding) => html`<li>${linkCheck(finding, release)}<span>${finding.reasons.map(describeReason).join(' ')}</span></li>`)}</ul>
      ${listed.length < members.length && html`<p class="rest"><a href="${linkTo(visit, { cluster: id })}#${id}">Show all ${members.length}</a></p>`}
    </details>`;
  };
  return html`<section><h2>Checks of <a href="${toReleaseLink('/', release)}">${release.name}</a>, of the agent "${release.agent}"</h2>
    ${release.brokenRuns > 0 && html`<p class="note">${counted(release.brokenRuns, 'run')} did not complete, so failures may be missing.</p>`}
    ${clusters.length === 0 && html`<p class="panel note">No recorded check fails.</p>`}
    ${renderByOrigin(clusters, CHECKS, ({ members }) => members.length, renderCluster)}
  </section>`;
}

export function renderMomentClusters(clusters: readonly MomentCluster[], filter: ClusterFilter): Markup {
  const renderCluster = (cluster: MomentCluster, bar: Markup): Markup => {
    const { severity, kind, dimension, open, labelled } = cluster;
    return html`<div class="cluster">${renderBadge(SEVERITY_BADGES[severity])}
      <span class="what"><b>${kind}</b> <span class="note">${capitalise(dimension)}</span></span>${bar}
      <span class="where">${open > 0 && html`<a href="${linkMoments(cluster, filter)}">${open} to review</a>`}
        ${labelled > 0 && html`<a href="${linkMoments(cluster, filter, 'labelled')}">${labelled} labelled</a>`}</span></div>`;
  };
  return html`<section><h2>Moments in calls</h2>
    ${clusters.length === 0 && html`<p class="panel note">No moment fits. Those that a reviewer has dismissed are not counted.</p>`}
    ${renderByOrigin(clusters, CALLS, countMembers, renderCluster)}
  </section>`;
}
