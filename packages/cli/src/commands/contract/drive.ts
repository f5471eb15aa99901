import { counted, HotatoError, quoteCommand, shellPath } from '@hotato/base';
import { chooseContracts } from '@hotato/contracts';
import { requireTier } from '@hotato/findings';
import { type Account, requireOptIn, type Transport, type TransportName, transportTo } from '@hotato/live';
import { findVoiceWebhook, type GivenAccess, resolveAccess, VENDORS } from '@hotato/platforms';
import { type LiveRequest, runChecks, TRANSPORT_NAMES } from '@hotato/run';
import { Option } from 'commander';
import type { CommandDefinition } from '../../command.js';
import { addLiveFlags, type LiveFlags, liveRequestFrom } from '../../flags/live.js';
import { toFlag } from '../../flags/option.js';
import { withResultFlags } from '../../flags/result.js';
import { addAccessFlags, parseId } from '../platforms/flags.js';
import { toContractsOutcome } from './verify.js';

interface Flags extends GivenAccess, Pick<LiveFlags, (typeof PLACING)[number]> {
  readonly stack: TransportName;
  readonly to?: string;
  readonly agentId?: string;
  readonly assistantId?: string;
  readonly yes?: boolean;
}

const PLACING = ['after', 'turn', 'timeout', 'recordings'] as const;
const HOSTED = ['apiKey', 'baseUrl'];
/** The parts of an account that each transport has a use for. */
const ACCESS_FLAGS: Partial<Record<TransportName, readonly string[]>> = {
  ...{ vapi: HOSTED, elevenlabs: HOSTED, deepgram: HOSTED, openai: HOSTED },
  'twilio-webhook': ['apiKey', 'accountSid'],
};

export const drive: CommandDefinition<Flags> = withResultFlags<Flags>({
  name: 'drive',
  summary: 'place one real call, and judge it by a contract',
  exitCodes: {
    0: 'it passed',
    1: 'the contract fails, was tampered with or cannot be scored',
    2: 'bad input, or no call could be placed',
  },
  schema: 'contract-verify.schema.json',
  verifiesContracts: true,
  configure(command) {
    command
      .argument('<contract>', 'a contract, which is a folder named ID.hotato')
      .addOption(
        new Option('--stack <name>', 'how the agent is reached').choices(TRANSPORT_NAMES).makeOptionMandatory(),
      )
      .option('--to <address>', "the agent's id, address, or number on Twilio", parseId)
      .addOption(new Option('--agent-id <id>', 'the same as --to').argParser(parseId).conflicts('to'))
      .addOption(new Option('--assistant-id <id>', 'the same as --to').argParser(parseId).conflicts(['to', 'agentId']))
      .option('--yes', 'place the call, which may be billed; it also needs HOTATO_DRIVE_OPT_IN=1');
    addLiveFlags(addAccessFlags(command), PLACING);
  },
  async run(flags, [contract = '']) {
    const address = flags.to ?? flags.agentId ?? flags.assistantId;
    if (address === undefined)
      throw new HotatoError(
        'missing_input',
        "Say whom to call: give --to the agent's id, its address, or its number on Twilio.",
      );
    const { replay } = liveRequestFrom({ ...flags, agentUrl: address }, ['agent-url', ...PLACING]) as LiveRequest;
    const { length } = chooseContracts(contract);
    if (length > 1)
      throw new HotatoError(
        'usage_error',
        `${contract} holds ${counted(length, 'contract')}, and "drive" places one call. Name one, or replay them all with ${quoteCommand(`contract verify ${shellPath(contract)} --live`)}.`,
      );
    if (!flags.yes)
      throw new HotatoError(
        'usage_error',
        "No call was placed. It may be billed, and the agent's tools have their real effects. Add --yes to place it.",
      );
    requireOptIn('"drive"', 'any vendor on the way');
    const live = { ...replay, isOneCall: true, transport: await reach(address, flags) };
    const { findings } = await runChecks([{ kind: 'contracts', roots: [contract] }], { live });
    return toContractsOutcome(requireTier(findings, flags.minEvidence), contract);
  },
});

async function reach(address: string, { stack, apiKey, accountSid, baseUrl }: Flags): Promise<Transport> {
  const given = { apiKey, accountSid, baseUrl };
  const number = address.replace(/[\s().-]/g, '');
  if (stack === 'twilio' && /^\+?\d+$/.test(number)) {
    const access = resolveAccess(VENDORS.twilio, given);
    const { url, method } = await findVoiceWebhook(access, number);
    return transportTo(url, 'twilio-webhook', {
      apiKey: access.key,
      accountSid: access.accountSid,
      to: number,
      method,
    });
  }
  const idle = Object.entries(given).find(([key, value]) => value !== undefined && !ACCESS_FLAGS[stack]?.includes(key));
  if (idle)
    throw new HotatoError(
      'usage_error',
      `${toFlag(idle[0])} is not used with --stack ${stack} and this address. Leave it out.`,
    );
  return transportTo(address, stack, stack === 'vapi' || stack === 'elevenlabs' ? readAccount(stack, given) : given);
}

function readAccount(platform: 'vapi' | 'elevenlabs', given: GivenAccess): Account {
  const { key, base } = resolveAccess(VENDORS[platform], given);
  return { apiKey: key, baseUrl: base.href };
}
