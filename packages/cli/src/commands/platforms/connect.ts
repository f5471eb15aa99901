import { HotatoError, oneLine, paragraphs, quoteCommand, shellWord, stopProgress } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { PLATFORMS } from '@hotato/core';
import {
  checkAccess,
  credentialsPath,
  forgetCredentials,
  type GivenAccess,
  resolveAccess,
  storeCredentials,
  VENDORS,
  type Vendor,
} from '@hotato/platforms';
import type { Platform } from '@hotato/schema';
import { Argument, Option } from 'commander';
import { type CommandDefinition, type Outcome, TASK_CODES, toOutcome } from '../../command.js';
import { addAccessFlags, parseId, stackOption } from './flags.js';
import { readStandardInput } from './shared.js';

interface Flags extends GivenAccess {
  readonly stack?: Platform;
  readonly agentId?: string;
  readonly verify: boolean;
  readonly forget?: boolean;
}

export const connect: CommandDefinition<Flags> = {
  name: 'connect',
  summary: "check a platform's key, and store it for your user only",
  exitCodes: TASK_CODES,
  configure(command) {
    command
      .addArgument(new Argument('[stack]', 'the platform').choices(PLATFORMS))
      .addOption(stackOption('the platform, in place of the argument'));
    addAccessFlags(
      command,
      "the platform's private API key, or - to pipe it in (default: a variable such as VAPI_API_KEY, or else ask)",
    )
      .option('--agent-id <id>', 'an agent to check the key with; Synthflow and Cartesia need it', parseId)
      .option('--no-verify', 'store the key without asking the platform')
      .addOption(new Option('--forget', 'delete the stored key').conflicts('apiKey'));
  },
  async run(flags, [named = flags.stack]) {
    if (named === undefined || named !== (flags.stack ?? named))
      throw new HotatoError('missing_input', `Name one platform, as in ${quoteCommand('connect vapi')}.`);
    const vendor = VENDORS[named as Platform];
    const path = credentialsPath();
    const outcome = (status: string, ...lines: string[]): Outcome =>
      toOutcome({ kind: 'connect', stack: vendor.name, status, path }, paragraphs(...lines.map(oneLine)));
    if (flags.forget)
      return forgetCredentials(vendor.name)
        ? outcome('forgotten', `Deleted the ${vendor.title} key from ${path}.`)
        : outcome('absent', `${path} holds no ${vendor.title} key.`);

    const typed = await askForKey(vendor, flags.apiKey);
    const resolved = resolveAccess(vendor, { ...flags, apiKey: typed ?? flags.apiKey }, {});
    const access = typed === undefined ? resolved : { ...resolved, keySource: 'standard input' };
    if (flags.verify) await checkAccess(access, flags.agentId);
    storeCredentials(vendor.name, { api_key: access.key, account_sid: access.accountSid, base_url: flags.baseUrl });
    return outcome(
      flags.verify ? 'verified' : 'unverified',
      `Stored the ${vendor.title} key from ${access.keySource} in ${path}. ${flags.verify ? 'It works.' : 'It was not checked.'}`,
      `Next: ${nextCommand(vendor, flags.agentId)}`,
    );
  },
};

/** Undefined if the key is to come from a flag or a variable. */
async function askForKey({ title, keyVariable }: Vendor, flag: string | undefined): Promise<string | undefined> {
  const { isTTY } = process.stdin;
  if (flag === '-' && !isTTY) return readStandardInput();
  if (flag !== '-' && (flag !== undefined || process.env[keyVariable] || !isTTY)) return undefined;
  const { createInterface }: typeof import('node:readline') = require('node:readline');
  stopProgress();
  // With no output, what is typed is not shown.
  const terminal = createInterface({ input: process.stdin, terminal: true });
  process.stderr.write(`Your ${title} key (it will not show): `);
  const key = await new Promise<string>((resolve) => terminal.once('line', resolve).once('close', () => resolve('')));
  terminal.close();
  process.stderr.write('\n');
  return key;
}

function nextCommand({ name, isMono, agentFilter }: Vendor, agentId: string | undefined): string {
  const command = hotatoCommand(`${name} health${isMono ? ' --allow-mono' : ''}`);
  if (agentFilter !== 'required') return command;
  return agentId === undefined ? `add your --agent-id to ${command}` : `${command} --agent-id ${shellWord(agentId)}`;
}
