import { isIP } from 'node:net';
import {
  checkOptions,
  FUNCTION,
  HotatoError,
  isRecord,
  numberBetween,
  type OptionRule,
  oneOf,
  TEXT,
  unlessAborted,
  wholeNumberBetween,
} from '@hotato/base';
import { createCallId } from '../../evidence/call-id.js';
import type { Transport } from '../../transport.js';
import { dialling, requireOptIn } from '../endpoint.js';
import { type Callee, nameServer, readCallee, type SipServer, writeCaller } from './address.js';
import { connectSip } from './connect.js';
import { RTP_RATE } from './rtp/packet.js';

/** Who places a SIP call, and how it gets to the agent. */
export interface SipOptions {
  /** For a server that asks who is calling. The default is `HOTATO_SIP_USERNAME`. */
  readonly username?: string;
  /** The default is `HOTATO_SIP_PASSWORD`. */
  readonly password?: string;
  /** The caller that the agent sees: a number, a name or a SIP address. The default is the username, or `hotato`. */
  readonly from?: string;
  /** Gives the part of the address before the @ anew for each call, for a platform on which a call is registered first. */
  readonly register?: (callId: string) => string | Promise<string>;
  /** Sent with the INVITE. */
  readonly headers?: Readonly<Record<string, string>>;
  /** The server to send everything through, such as a trunk: `host`, or `host:port;transport=tcp`. */
  readonly proxy?: string;
  /** The only codec to offer. The default is both, with mu-law first. */
  readonly encoding?: 'mulaw' | 'alaw';
  /** How long to let it ring, in seconds. The default is 30. */
  readonly ringTimeout?: number;
  /** The IP address at which the agent can reach this machine, from behind NAT or inside a container. */
  readonly publicAddress?: string;
  /** The lowest and the highest UDP port to use, for a firewall to let in. The default is any. */
  readonly ports?: readonly [number, number];
  /** The certificates to trust over TLS, as PEM text, in place of the usual ones. */
  readonly ca?: string;
}

const PORT = wholeNumberBetween(1, 65_535);
/** These say where a message goes and to which call it belongs. A single letter is the short form of such a name. */
const OWN_HEADER = /^(via|from|to|call-id|cseq|contact|(record-)?route|max-forwards|content-(length|type)|.)$/i;
/** A refused value is shown if it is a number, which a password may be. So these have a check of their own. */
const CHECKED_APART: OptionRule = { accepts: () => true, wanted: 'some text' };

const isHeader = ([name, value]: [string, unknown]): boolean =>
  /^[\w.!%*+`'~-]+$/.test(name) && !OWN_HEADER.test(name) && typeof value === 'string' && !/\p{Cc}/u.test(value);

const RULES: Record<keyof SipOptions, OptionRule> = {
  username: CHECKED_APART,
  password: CHECKED_APART,
  from: CHECKED_APART,
  register: FUNCTION,
  headers: {
    accepts: (value) => isRecord(value) && Object.entries(value).every(isHeader),
    wanted:
      'an object whose values are single lines of text, with none of the headers that route a call, such as Via, From or Contact',
  },
  proxy: TEXT,
  encoding: oneOf(['mulaw', 'alaw']),
  ringTimeout: numberBetween(0.1, 600, 'a number of seconds (not milliseconds), up to 600'),
  publicAddress: { accepts: (value) => typeof value === 'string' && isIP(value) > 0, wanted: 'an IP address' },
  ports: {
    accepts: (value) => Array.isArray(value) && value.length === 2 && value.every(PORT.accepts) && value[0] < value[1],
    wanted: 'the lowest and the highest port, such as [40000, 40100]',
  },
  ca: {
    accepts: (value) => String(value).includes('-BEGIN ') && TEXT.accepts(value),
    wanted: 'the text of a PEM file',
  },
};

/**
 * Calls an agent over SIP, with G.711 audio. A call to a phone number or a hosted agent is billed, so it needs `HOTATO_DRIVE_OPT_IN=1`.
 * @example
 * const agent = sipCall('sip:agent@127.0.0.1:5060;transport=tcp', { from: '+15550100123' });
 */
export function sipCall(address: string | URL, options: SipOptions = {}): Transport {
  checkOptions('sipCall()', options, RULES);
  const { register, ...settings } = options;
  const given = readCallee(address, options.proxy);
  const from = readLine('"from" in sipCall()', options.from);
  const caller = from && writeCaller(from, given.uri);

  async function findCallee(signal: AbortSignal, callId: string): Promise<Callee> {
    if (!register) return given;
    const user: unknown = await unlessAborted(Promise.resolve(register(callId)), signal).catch((error: unknown) => {
      throw signal.aborted
        ? new HotatoError(
            'call_failed',
            '"register" in sipCall() had not returned by the end of "timeout". Check what it awaits.',
          )
        : error;
    });
    if (typeof user !== 'string' || !/^[^@\s]+$/.test(user))
      throw new HotatoError(
        'usage_error',
        '"register" in sipCall() must give the part of the address before the @, as text.',
      );
    return readCallee(
      given.uri.replace(/:([^@]*@)?/, () => `:${user}@`),
      options.proxy,
    );
  }

  async function locate(signal: AbortSignal, callId = createCallId()): Promise<SipEndpoint> {
    const username = readLine('The SIP username', options.username ?? process.env.HOTATO_SIP_USERNAME);
    const password = readLine('The SIP password', options.password ?? process.env.HOTATO_SIP_PASSWORD);
    // Before "register" too, which may itself ask the vendor for a call.
    if (given.biller) requireOptIn('sipCall() to this address', given.biller);
    const { uri, server, biller } = await findCallee(signal, callId);
    if (biller) requireOptIn('sipCall() to this address', biller);
    return {
      ...{ ...settings, protocol: 'sip', uri, server, username, password },
      from: caller ?? writeCaller(username?.replace(/@.*/, '') || 'hotato', uri),
    };
  }

  return {
    name: nameServer(given.server),
    sampleRate: RTP_RATE,
    hasClear: false,
    hasKeys: true,
    isBilled: given.biller !== undefined,
    connect: dialling(connectSip, locate),
  };
}

/** A secret that is read from a file ends with a line break, and one that CI lacks is empty. */
function readLine(what: string, value: unknown = ''): string | undefined {
  const text = typeof value === 'string' ? value.replace(/\r?\n$/, '') : undefined;
  if (text !== undefined && !/\p{Cc}/u.test(text)) return text || undefined;
  throw new HotatoError('usage_error', `${what} must be one line of text. Put a number in quotes.`);
}

export interface SipEndpoint extends Omit<SipOptions, 'register'> {
  readonly protocol: 'sip';
  /** Whom to call. */
  readonly uri: string;
  /** The caller's whole address. */
  readonly from: string;
  readonly server: SipServer;
}
