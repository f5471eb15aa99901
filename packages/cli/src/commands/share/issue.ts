import { oneLine, paragraphs, wholeNumberBetween } from '@hotato/base';
import { HEADER } from '@hotato/report';
import { draftIssue } from '@hotato/report/share';
import type { IssueJson } from '@hotato/schema';
import { listSavedMoments } from '@hotato/triage';
import { InvalidArgumentError } from 'commander';
import type { CommandDefinition } from '../../command.js';
import { toNumberParser } from '../../flags/option.js';
import {
  addPublishFlags,
  checkRepositoryAccess,
  findCreatedUrl,
  PUBLISH_CODES,
  type PublishFlags,
  runGh,
} from '../../publish/github.js';
import { OUTPUT_FOLDER } from '../triage/shared.js';

interface Flags extends PublishFlags {
  readonly top: number;
  readonly label?: readonly string[];
}

function collectLabel(label: string, earlier: readonly string[] = []): string[] {
  if (label.trim() === '' || oneLine(label) !== label) throw new InvalidArgumentError('It must be one line of text.');
  return [...earlier, label];
}

/** gh reads the value as a row of CSV. */
const quoteLabel = (label: string): string => (/[",]/.test(label) ? `"${label.replaceAll('"', '""')}"` : label);

export const issueCreate: CommandDefinition<Flags> = {
  name: 'issue create',
  summary: 'file the worst moments of a scan or a sweep as a GitHub issue',
  exitCodes: PUBLISH_CODES,
  schema: 'issue.schema.json',
  configure(command) {
    addPublishFlags(
      command.argument('<file>', 'the JSON of sweep, scan or autopsy, or the state of investigate'),
      'file it',
    )
      .option('--top <n>', 'how many moments to list', toNumberParser(wholeNumberBetween(1, 1000)), 3)
      .option('--label <name>', 'a label that the repository has; repeatable', collectLabel);
  },
  async run({ repo, yes = false, top, label: labels = [] }, [file = '']) {
    const { title, body, candidates } = draftIssue(listSavedMoments(file, OUTPUT_FOLDER), top);
    const labelFlags = labels.flatMap((label) => ['--label', quoteLabel(label)]);
    const command = ['gh', 'issue', 'create', '--repo', repo.name, '--title', title, '--body', body, ...labelFlags];
    if (yes) await checkRepositoryAccess(repo);
    const url = yes
      ? findCreatedUrl(await runGh(command, repo, (complaint) => `The issue was not filed. ${complaint}`))
      : null;
    const labelled = labels.length > 0 ? `, labelled ${labels.join(', ')}` : '';
    return {
      exitCode: 0,
      text: () =>
        yes
          ? `Filed "${title}" in ${url ?? repo.name}`
          : paragraphs(`# ${title}`, body, `Nothing was filed. To file this in ${repo.name}${labelled}, add --yes.`),
      json: (): IssueJson => ({
        ...HEADER,
        kind: 'issue',
        repo: repo.name,
        title,
        body,
        labels,
        candidates,
        gh_command: command,
        dry_run: !yes,
        created: yes,
        url,
        exit_code: 0,
      }),
    };
  },
};
