import { counted } from '@hotato/base';
import { html, type Markup, type Tone } from '@hotato/report/html';
import { listReleases, pickOrLatest, pickRelease, selectAgent } from '../../releases/find.js';
import { toReadinessJson } from '../../releases/json.js';
import { judgeRelease, type Readiness } from '../../releases/readiness.js';
import { ANSWERS } from '../../releases/words.js';
import { hasCalls } from '../../review/filter.js';
import { countMoments } from '../../review/index.js';
import { renderFilters, toIngestCommand } from '../parts.js';
import { renderReadinessPage } from '../releases/readiness-page.js';
import { renderAgentLinks, renderNoReleases } from '../releases/shared.js';
import { defineView, type Visit } from '../view.js';

const TONES: Readonly<Record<Readiness['answer'], Tone>> = {
  ready: 'good',
  'no-worse': 'doubt',
  'not-ready': 'bad',
  'no-verdict': 'doubt',
};

const NO_RELEASE = {
  ready: false,
  answer: 'no_verdict',
  baseline: null,
  candidate: null,
  new_failures: [],
  fixed: [],
  required_suites: [],
};

export const readiness = defineView({
  path: '/',
  kind: 'release-readiness',
  tab: 'Readiness',
  async load({ store, query }) {
    const releases = await listReleases(store);
    const candidate = pickOrLatest(releases, query.release, query.agent);
    const base = query.base === undefined ? undefined : pickRelease(releases, query.base, candidate?.agent);
    if (candidate) return { releases, judged: await judgeRelease(store, releases, { candidate, base }) };
    return { releases, waiting: (await hasCalls(store, {})) ? (await countMoments(store)).open : undefined };
  },
  toJson({ judged }) {
    if (!judged) return NO_RELEASE;
    const json = toReadinessJson(judged);
    return { ...json, fixed: json.fixed_since };
  },
  render({ releases, judged, waiting }, visit) {
    if (!judged)
      return { title: 'Release readiness', body: [renderWayToReview(waiting, visit), renderNoReleases(visit)] };
    const { agent, name } = judged.candidate.release;
    const own = selectAgent(releases, agent);
    const names = own.map((each) => each.name);
    return {
      title: `Is ${name} ready?`,
      verdict: { text: ANSWERS[judged.answer], tone: TONES[judged.answer] },
      notes: [
        `The release ${name} of the agent "${agent}"${judged.base ? `, against ${judged.base.release.name}` : ''}.`,
      ],
      body: [
        renderAgentLinks(visit, releases, agent),
        own.length > 1 &&
          renderFilters(visit, [
            { name: 'agent', label: 'Agent', type: 'hidden', value: agent },
            { name: 'release', label: 'Release', choices: names, any: 'The latest' },
            { name: 'base', label: 'Against', choices: names.filter((each) => each !== name), any: 'The one before' },
          ]),
        renderReadinessPage(judged, own, visit),
      ],
    };
  },
});

/** `waiting` is undefined where the workspace has no calls. */
function renderWayToReview(waiting: number | undefined, { store }: Visit): Markup {
  if (waiting === undefined)
    return html`<section class="panel prompt"><div><h2>Start with your calls</h2>
      <p>Ingest a folder of recordings, and then listen to the worst moments in Review.</p></div>
      <code>${toIngestCommand(store)}</code></section>`;
  return html`<section class="panel prompt"><div><h2>Start in Review</h2>
    <p>${waiting > 0 ? `Your calls have ${counted(waiting, 'moment')} that nobody has listened to yet.` : 'No moment of your calls is waiting to be heard.'}</p></div>
    <a class="onward" href="/review">Go to Review</a></section>`;
}
