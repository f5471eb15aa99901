import { suggest } from '@hotato/base';
import { clusterChecks, clusterMoments, countMembers } from '../../releases/clusters.js';
import { listReleasedAgents, listReleases } from '../../releases/find.js';
import { toReleaseJson } from '../../releases/json.js';
import { toCheckId } from '../../releases/stored-check.js';
import { listFilterChoices } from '../../review/index.js';
import { readDay } from '../input.js';
import { renderEmpty, renderFilters, toRecordCommand } from '../parts.js';
import { HttpRefusal } from '../refusal.js';
import { linkMoments, renderCheckClusters, renderMomentClusters } from '../releases/clusters-page.js';
import { defineView } from '../view.js';

export const clusters = defineView({
  path: '/clusters',
  kind: 'clusters',
  tab: 'Clusters',
  async load(visit) {
    const { store, query } = visit;
    const [releases, ofCalls] = [await listReleases(store), await listFilterChoices(store)];
    const choices = {
      agent: [...new Set([...listReleasedAgents(releases), ...ofCalls.agents])].sort(),
      release: [...new Set([...releases.map(({ name }) => name), ...ofCalls.releases])],
    };
    const filter = { agent: query.agent, release: query.release, since: readDay(visit, 'since') };
    for (const noun of ['agent', 'release'] as const) {
      const given = filter[noun];
      if (given !== undefined && !choices[noun].includes(given))
        throw new HttpRefusal(
          404,
          `No check or moment is of the ${noun} "${given}". ${suggest(given, choices[noun], 'Leave it out.')}`,
        );
    }
    const release = releases.find(
      ({ agent, name }) => agent === (filter.agent ?? agent) && name === (filter.release ?? name),
    );
    return {
      ...{ choices, filter, release },
      checks: release ? await clusterChecks(store, release) : [],
      moments: await clusterMoments(store, filter),
    };
  },
  toJson: ({ filter, release, checks, moments }) => ({
    release: release ? toReleaseJson(release) : null,
    clusters: [
      ...checks.map(({ origin, dimension, kind, code, status, members }) => ({
        ...{ source: 'checks', origin, dimension, kind, reason: code, status },
        count: members.length,
        members: members.map((finding) => ({ scenario_id: finding.subject.id, check_id: toCheckId(finding) })),
      })),
      ...moments.map((cluster) => {
        const { origin, dimension, kind, severity, open, labelled } = cluster;
        return {
          ...{ source: 'moments', origin, dimension, kind, reason: severity, open, labelled },
          count: countMembers(cluster),
          review: linkMoments(cluster, filter),
        };
      }),
    ],
  }),
  render({ choices, filter, release, checks, moments }, visit) {
    const title = 'Failure clusters';
    if (choices.agent.length === 0) {
      const text =
        'Failures of one kind are grouped here, once a run is recorded under a release or calls are ingested.';
      const command = toRecordCommand(visit.store);
      return { title, body: renderEmpty({ title: 'Nothing to group yet', text, command }) };
    }
    return {
      title,
      notes: [
        'What goes wrong most, so that you can mend one cause and not each failure. Real, live-test and mock calls are counted apart.',
      ],
      body: [
        renderFilters(visit, [
          { name: 'agent', label: 'Agent', choices: choices.agent, any: 'All' },
          { name: 'release', label: 'Release', choices: choices.release, any: 'All' },
          { name: 'since', label: 'Calls since', type: 'date' },
        ]),
        renderCheckClusters(checks, release, visit),
        renderMomentClusters(moments, filter),
      ],
    };
  },
});
