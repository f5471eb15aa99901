import { type Incident, rankByTier } from '@hotato/core';
import type { Autopsy } from '@hotato/triage';
import { type CallRow, type MomentRow, type Store, toBit, toJson } from '../store/index.js';
import { inBatches } from '../store/store.js';
import { isStillFound, matchMoments } from './match-moments.js';

/** More seconds than any call has, so that a size never reaches the next tier. */
const TIER_SEC = 1e6;
/** What a mono mix shows is a guess, so it comes after every tier of the other calls. */
const MONO_TIERS = 10;

/** Which channels the parties were taken to be on. Read the other way round, a call has other moments. */
export const toChannels = ({ caller, agent }: Readonly<Record<'caller' | 'agent', { channel: number }>>): string =>
  `${caller.channel},${agent.channel}`;

type Found = Pick<MomentRow, 'kind' | 'severity' | 'rank' | 'onsetSec' | 'endSec' | 'incident' | 'isFound'>;

const toFound = (incident: Incident, { mode }: CallRow): Found => ({
  kind: incident.kind,
  severity: incident.severity,
  rank: (rankByTier(incident) + (mode === 'mono' ? MONO_TIERS : 0)) * TIER_SEC - incident.sizeSec,
  onsetSec: incident.span.start,
  endSec: incident.span.end,
  incident: toJson(incident),
  isFound: 1,
});

/**
 * Makes a call's moments those of its autopsy. None is ever removed or renumbered, so an id always means the same event,
 * and one that a person has decided stays as they saw it.
 */
export async function saveMoments(
  { db, workspace }: Store,
  call: CallRow,
  { incidents, audio }: Autopsy,
): Promise<void> {
  const channels = toChannels(audio.sides);
  const known = await db
    .selectFrom('moments')
    .select(['id', 'kind', 'onsetSec', 'endSec', 'status', 'channels'])
    .where('workspace', '=', workspace)
    .where('callId', '=', call.id)
    .orderBy('id')
    .execute();
  const matches = matchMoments(
    known.filter((moment) => moment.channels === channels),
    incidents,
  );

  for (const moment of known) {
    const incident = incidents.find((each) => matches.get(each) === moment);
    const isFound = toBit(moment.channels === channels && isStillFound(moment, incidents));
    await db
      .updateTable('moments')
      .set({ day: call.day, ...(incident && moment.status === 'open' ? toFound(incident, call) : { isFound }) })
      .where('workspace', '=', workspace)
      .where('id', '=', moment.id)
      .execute();
  }

  const { id: callId, agent, release, origin, day } = call;
  const last = known.reduce((most, { id }) => Math.max(most, Number(id.split('-').at(-1))), 0);
  const rows = incidents
    .filter((incident) => !matches.has(incident))
    .map((incident, index) => ({
      ...{ workspace, id: `${callId.replace('call', 'm')}-${last + index + 1}`, callId },
      ...{ agent, release, origin, day, channels, status: 'open' as const, version: 0 },
      ...toFound(incident, call),
    }));
  for (const batch of inBatches(rows)) await db.insertInto('moments').values(batch).execute();
}
