import type { Status } from '@hotato/base';
import type { Finding } from '@hotato/findings';
import { type Badge, type Content, html, type Markup } from '@hotato/report/html';
import { listReleasedAgents, type Release } from '../../releases/find.js';
import { toCheckId } from '../../releases/stored-check.js';
import { linkTo, renderEmpty, toRecordCommand } from '../parts.js';
import type { Visit } from '../view.js';

export const STATUS_BADGES: Readonly<Record<Status, Badge>> = {
  pass: { text: 'Pass', tone: 'good' },
  fail: { text: 'Fail', tone: 'bad' },
  inconclusive: { text: 'No verdict', tone: 'doubt' },
};

export const toReleaseLink = (path: string, { agent, name }: Release): string =>
  linkTo({ path, query: { agent, release: name } });

export const linkCheck = (finding: Finding, release: Release): Markup =>
  html`<a href="${toReleaseLink(`/check/${toCheckId(finding)}`, release)}">${finding.subject.id}</a>`;

/** Links and not a menu, since the releases that a form would send along belong to one agent. */
export function renderAgentLinks({ path }: Visit, releases: readonly Release[], current: string): Content {
  const agents = listReleasedAgents(releases).sort();
  return (
    agents.length > 1 &&
    html`<nav class="agents" aria-label="Agents"><span class="note">Agent</span>${agents.map(
      (agent) =>
        html`<a href="${linkTo({ path, query: { agent } })}"${agent === current && html` aria-current="true"`}>${agent}</a>`,
    )}</nav>`
  );
}

export const renderNoReleases = ({ store }: Visit): Markup =>
  renderEmpty({
    title: 'No release is recorded yet',
    text: 'Add --release to any command that checks your agent. Each release is then compared with the one before it.',
    command: toRecordCommand(store),
  });
