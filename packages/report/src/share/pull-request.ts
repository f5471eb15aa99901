import { clipped, counted, oneLine, paragraphs, shellPath, tally } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import type { Finding } from '@hotato/findings';
import type { PullRequestJson } from '@hotato/schema';
import { inert } from '../markdown/escape.js';
import { STATUS_WORDS } from '../names.js';
import { describeLabel } from '../text/contracts.js';
import { fenceCommands, fitBody, toMarkdownTable } from './body.js';

export type PublishedFile = PullRequestJson['publishes']['files'][number];

/** What a pull request would hold. Paths start from the top of the repository. */
export interface PullRequestContent {
  readonly folder: string;
  readonly findings: readonly Finding[];
  readonly files: readonly PublishedFile[];
  /** Parts that these contracts and fixtures lack, and that an earlier version of them may have had. */
  readonly absent: readonly string[];
  readonly texts: PullRequestJson['publishes']['texts'];
  /** The folder's other files, from the folder. */
  readonly leftOut: readonly string[];
}

const TEXTS: Readonly<Record<PullRequestContent['texts'][number], string>> = {
  titles: 'titles',
  rationales: 'rationales',
  reviewers: "reviewers' names",
  file_names: "the recordings' file names",
  assertions: 'assertions',
};
const NAMED_FILES = 3;

export function warnOfPublishing({ files, texts, leftOut }: PullRequestContent, repository: string): string {
  const count = (wanted: PublishedFile['role']): number => files.filter(({ role }) => role === wanted).length;
  const others = leftOut.length > NAMED_FILES ? `, and ${leftOut.length - NAMED_FILES} more` : '';
  return [
    `This publishes callers' audio. Anyone who can read ${repository} can hear it, and deleting the branch does not take it back.`,
    `- ${counted(count('audio'), 'clip')} of caller and agent`,
    count('lead-in') > 0 && `- ${counted(count('lead-in'), 'lead-in')}, with what the caller said earlier in the call`,
    count('trace') > 0 &&
      `- ${counted(count('trace'), 'trace')}, which may hold words, and the arguments and results of tools`,
    `- Labels${texts.length > 0 ? `, with ${texts.map((text) => TEXTS[text]).join(', ')}` : ''}`,
    leftOut.length > 0 &&
      oneLine(`Left out, as no part of a check: ${clipped(leftOut.slice(0, NAMED_FILES).join(', '))}${others}`),
  ]
    .filter(Boolean)
    .join('\n');
}

/** A title, a rationale or a reason may quote a caller, so the body has only ids, labels and verdicts. */
export function draftPullRequest({ folder, findings }: PullRequestContent): string {
  const count = (wanted: string): number => findings.filter(({ subject }) => subject.source === wanted).length;
  const kinds = ['contract', 'fixture'].filter(count);
  const place = (part: string): string => shellPath(`${folder}${part}`);
  const commands = [
    ...(count('contract') > 0 ? [`contract verify ${place('')}`] : []),
    ...(count('fixture') > 0 ? [`run --scenarios ${place('/scenarios')} --audio ${place('/audio')}`] : []),
  ];
  const rows = findings.map(({ subject, terms, status }) => [
    inert(subject.id, 100),
    terms.label ? describeLabel(terms.label) : '',
    STATUS_WORDS[status],
  ]);
  const { fail } = tally(findings).counts;
  return fitBody(rows.length, (shown) =>
    paragraphs(
      `This holds ${kinds.map((kind) => counted(count(kind), kind)).join(' and ')}. Each is a moment of a call, with what the agent should do there. **They contain callers' audio.**`,
      toMarkdownTable(['Moment', 'The agent should', 'As recorded'], rows.slice(0, shown)),
      shown < rows.length && `There is no room for the other ${rows.length - shown}.`,
      fail > 0 &&
        `${fail} of ${rows.length} ${fail === 1 ? 'fails' : 'fail'} as recorded. A stored recording does not change when the agent does, so add \`--live\` to check the agent as it is now.`,
      fenceCommands(commands.map(hotatoCommand)),
    ),
  ).body;
}
