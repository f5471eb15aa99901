import { HotatoError, oneLine, paragraphs, section, stopProgress } from '@hotato/base';
import { HEADER } from '@hotato/report';
import { draftPullRequest, warnOfPublishing } from '@hotato/report/share';
import type { PullRequestJson } from '@hotato/schema';
import { InvalidArgumentError } from 'commander';
import type { CommandDefinition } from '../../command.js';
import { nameBranch, parseBranch, planBranch, pushBranch } from '../../publish/branch.js';
import { type CheckoutFlags, findCheckout } from '../../publish/checkout.js';
import {
  addPublishFlags,
  checkRepositoryAccess,
  findCreatedUrl,
  PUBLISH_CODES,
  type PublishFlags,
  runGh,
} from '../../publish/github.js';
import { readPinned } from '../../publish/pinned.js';
import { spellCommand } from '../../publish/programs.js';

interface Flags extends PublishFlags, CheckoutFlags {
  readonly fixtures: string;
  readonly title: string;
  readonly branch?: string;
  readonly base?: string;
  readonly format: string;
}

/** GitHub's limit. */
const MAX_TITLE = 256;

function parseTitle(title: string): string {
  if (title.trim() !== '' && oneLine(title) === title && [...title].length <= MAX_TITLE) return title.trim();
  throw new InvalidArgumentError(`It must be one line of up to ${MAX_TITLE} characters.`);
}

export const pullRequestCreate: CommandDefinition<Flags> = {
  name: 'pr create',
  summary: "open a pull request with contracts or fixtures, which publishes callers' audio",
  exitCodes: PUBLISH_CODES,
  schema: 'pull-request.schema.json',
  configure(command) {
    addPublishFlags(command, 'push the files, and open it')
      .requiredOption('--fixtures <dir>', 'a contract, or a folder of contracts or fixtures')
      .requiredOption('--title <text>', "the pull request's title, and the commit's", parseTitle)
      .option('--branch <name>', 'the new branch (default: hotato/ and the title)', parseBranch)
      .option('--base <name>', "the branch to merge into (default: the repository's own)", parseBranch)
      .option('--remote <name>', 'the remote to push to, if its host has a name of your own, such as an SSH alias')
      .option('--skip-hooks', "publish though the repository's pre-commit hook does not run");
  },
  async run(flags) {
    const { repo, yes = false, fixtures, title, branch: name = nameBranch(title), base, format } = flags;
    if (name === base) throw new HotatoError('usage_error', '--branch must be a new branch, and not --base.');
    const checkout = findCheckout(flags, name);
    const pinned = await readPinned(fixtures, checkout.root);
    const [notice, body] = [warnOfPublishing(pinned, repo.name), draftPullRequest(pinned)];
    const branch = { name, base, message: title, paths: [...pinned.files.map(({ path }) => path), ...pinned.absent] };
    const gitCommands = planBranch(checkout, branch);
    const opening = ['gh', 'pr', 'create', '--repo', repo.name, '--head', name, ...(base ? ['--base', base] : [])];
    const ghCommand = [...opening, '--title', title, '--body', body];

    async function publish(): Promise<string | null> {
      // Now, and not with the outcome, which comes after the push.
      (format === 'json' ? console.error : console.log)(`${notice}\n`);
      if (checkout.obstacle) throw new HotatoError('usage_error', `Nothing was published. ${checkout.obstacle}`);
      await checkRepositoryAccess(repo);
      // git may ask for a password, which a line of progress would wipe out.
      stopProgress();
      if (process.stderr.isTTY) console.error(`Pushing ${name}…`);
      await pushBranch(checkout, branch);
      const explain = (complaint: string): string =>
        `The branch ${name} was pushed, so its audio is published, but gh did not open the pull request. Open it with: ${spellCommand(opening)} (${complaint})`;
      return findCreatedUrl(await runGh(ghCommand, repo, explain));
    }

    const url = yes ? await publish() : null;
    const preview = (): string =>
      paragraphs(
        notice,
        `# ${title}`,
        body,
        section('With --yes, it runs:', [
          ...gitCommands.map(spellCommand),
          `Then gh opens the pull request from ${name}, with the title and text above.`,
        ]),
        `Nothing was published. ${checkout.obstacle ?? 'To publish it, add --yes.'}`,
      );
    return {
      exitCode: 0,
      text: () => (yes ? `Pushed ${name}, and opened ${url ?? 'the pull request'}` : preview()),
      json: (): PullRequestJson => ({
        notice,
        ...HEADER,
        kind: 'pr',
        publishes: { caller_audio: true, files: pinned.files, texts: pinned.texts, left_out: pinned.leftOut },
        repo: repo.name,
        title,
        branch: name,
        base: base ?? null,
        body,
        git_commands: gitCommands,
        gh_command: ghCommand,
        obstacle: checkout.obstacle ?? null,
        dry_run: !yes,
        created: yes,
        url,
        exit_code: 0,
      }),
    };
  },
};
