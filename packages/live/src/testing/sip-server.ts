import { createSocket } from 'node:dgram';
import { EventEmitter, once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { createServer as createTlsServer, type TlsOptions } from 'node:tls';
import { openRtpEnd, type RtpEnd } from './peers/rtp-end.js';

/** A message from the caller. */
interface Heard {
  readonly text: string;
  /** A request's method, or a response's status and its request's method, as in "200 BYE". */
  readonly kind: string;
  readonly body: string;
  header(name: string): string | undefined;
}

interface Content {
  /** Whole lines. */
  readonly headers?: readonly string[];
  readonly body?: string;
  readonly reason?: string;
  /** In place of the agent's usual tag. */
  readonly tag?: string;
}

/** One INVITE, and the call that it may become. */
export interface IncomingCall {
  readonly invite: Heard;
  reply(status: number, content?: Content): void;
  /** Opens the agent's audio, and gives its description. */
  openAudio(): Promise<{ audio: RtpEnd; sdp: string }>;
  /** Sends 200 and waits for the ACK. */
  answer(content?: Content): Promise<RtpEnd>;
  /** Sends a request in the call, and gives its final response. It acknowledges that of an INVITE, with `ackBody`. */
  request(method: string, content?: Content & { readonly ackBody?: string }): Promise<Heard>;
  sendRaw(text: string): void;
  dropConnection(): void;
}

export interface SipServerOptions {
  readonly transport?: 'udp' | 'tcp' | 'tls';
  readonly host?: string;
  readonly tls?: TlsOptions;
  /** Sees each request first. It returns true to keep the server from acting on it. */
  intercept?(request: Heard, reply: IncomingCall['reply']): boolean | undefined;
}

export interface SipStandIn extends AsyncDisposable {
  readonly address: string;
  readonly port: number;
  readonly heard: readonly Heard[];
  /** The first message of this kind, whether it has come yet or not. */
  waitFor(kind: string): Promise<Heard>;
  /** The calls that are ringing or answered. */
  countOpen(): number;
}

interface Wire {
  send(text: string): void;
  drop(): void;
}

export const writeSdp = (port: number, { types = '0 101', more = [] as string[], host = '127.0.0.1' } = {}): string => {
  const address = `IN IP${host.includes(':') ? 6 : 4} ${host}`;
  const audio = [`m=audio ${port} RTP/AVP ${types}`, 'a=rtpmap:101 telephone-event/8000', ...more];
  return ['v=0', `o=agent 1 1 ${address}`, 's=-', `c=${address}`, 't=0 0', ...audio, ''].join('\r\n');
};

function read(text: string): Heard {
  const [head = '', body = ''] = text.split(/\r\n\r\n(.*)/s);
  const header = (name: string): string | undefined => new RegExp(`^${name}: (.*)`, 'im').exec(head)?.[1];
  const [first = '', status] = head.split(' ');
  return { text, body, header, kind: first === 'SIP/2.0' ? `${status} ${header('CSeq')?.split(' ')[1]}` : first };
}

const write = (lines: readonly string[], { headers = [], body = '' }: Content): string =>
  [
    ...lines,
    ...headers,
    ...(body ? ['Content-Type: application/sdp'] : []),
    `Content-Length: ${body.length}`,
    '',
    body,
  ].join('\r\n');

/** A small SIP server on loopback, written from RFC 3261. It ends a call on BYE or CANCEL, and leaves the rest to `onInvite`. */
export async function startSipServer(
  onInvite: (call: IncomingCall) => unknown,
  { transport = 'udp', host = '127.0.0.1', tls, intercept }: SipServerOptions = {},
): Promise<SipStandIn> {
  const [heard, arrivals, audios] = [[] as Heard[], new EventEmitter().setMaxListeners(0), [] as RtpEnd[]];
  const open = new Map<string | undefined, IncomingCall & { isAnswered: boolean }>();
  const invited = new Set<string | undefined>();

  async function find(matches: (message: Heard) => boolean): Promise<Heard> {
    while (!heard.some(matches)) await once(arrivals, 'message');
    return heard.find(matches) as Heard;
  }

  function respond(wire: Wire, request: Heard, status: number, content: Content = {}): void {
    const { reason = status === 200 ? 'OK' : 'Status', tag = 'agent', headers = [] } = content;
    const copied = ['Via', 'From', 'Call-ID', 'CSeq'].map((name) => `${name}: ${request.header(name)}`);
    const to = `To: ${request.header('To')}${request.header('To')?.includes(';tag=') ? '' : `;tag=${tag}`}`;
    const contact = headers.some((line) => line.startsWith('Contact:')) ? [] : [`Contact: <${address}>`];
    wire.send(write([`SIP/2.0 ${status} ${reason}`, ...copied, to, ...contact], content));
  }

  function takeInvite(wire: Wire, invite: Heard): IncomingCall & { isAnswered: boolean } {
    const id = invite.header('Call-ID');
    const inCall = (kind: RegExp, sequence: unknown): Promise<Heard> =>
      find(
        (each) =>
          each.header('Call-ID') === id && kind.test(each.kind) && !!each.header('CSeq')?.startsWith(`${sequence} `),
      );
    let sequence = 100;
    const send = (method: string, count: number, content: Content): void => {
      const lines = [
        `${method} ${invite.header('Contact')?.slice(1, -1)} SIP/2.0`,
        `Via: SIP/2.0/${transport.toUpperCase()} ${hostAndPort};branch=z9hG4bK${count}${method}`,
        ...[`From: ${invite.header('To')};tag=agent`, `To: ${invite.header('From')}`],
        ...[`Call-ID: ${id}`, `CSeq: ${count} ${method}`],
      ];
      wire.send(write(lines, content));
    };
    const call = {
      ...{ invite, isAnswered: false, sendRaw: wire.send, dropConnection: wire.drop },
      reply(status: number, content?: Content): void {
        if (status >= 300) open.delete(id);
        call.isAnswered ||= status === 200;
        respond(wire, invite, status, content);
      },
      async openAudio(): Promise<{ audio: RtpEnd; sdp: string }> {
        const audio = await openRtpEnd(host);
        audios.push(audio);
        const [, port, type] = /^m=audio (\d+) RTP\/AVP (\d+)/m.exec(invite.body) ?? [];
        audio.agree({ address: host, port: Number(port), codec: type === '8' ? 'alaw' : 'mulaw', keysType: 101 });
        return { audio, sdp: writeSdp(audio.port, { types: `${type} 101`, host }) };
      },
      async answer(content?: Content): Promise<RtpEnd> {
        const { audio, sdp } = await call.openAudio();
        call.reply(200, { body: sdp, ...content });
        await inCall(/^ACK/, invite.header('CSeq')?.split(' ')[0]);
        return audio;
      },
      async request(method: string, content: Content & { ackBody?: string } = {}): Promise<Heard> {
        const count = ++sequence;
        if (method === 'BYE') open.delete(id);
        send(method, count, content);
        const response = await inCall(/^[2-6]/, count);
        if (method === 'INVITE') send('ACK', count, { body: content.ackBody });
        return response;
      },
    };
    return call;
  }

  function take(wire: Wire, text: string): void {
    if (text.trim() === '') return;
    const message = read(text);
    const { kind, header } = message;
    const call = open.get(header('Call-ID'));
    const reply: IncomingCall['reply'] = (status, content) => respond(wire, message, status, content);
    heard.push(message);
    arrivals.emit('message');
    if (/^\d/.test(kind) || intercept?.(message, reply) || kind === 'ACK') return;
    if (kind === 'INVITE' && !header('To')?.includes(';tag=')) {
      if (invited.has(header('Via'))) return;
      invited.add(header('Via'));
      const incoming = takeInvite(wire, message);
      open.set(header('Call-ID'), incoming);
      onInvite(incoming);
      return;
    }
    reply(call ? 200 : 481);
    if (kind === 'BYE' && header('To')?.endsWith('tag=agent')) open.delete(header('Call-ID'));
    if (kind === 'CANCEL' && call?.isAnswered === false && header('Via') === call.invite.header('Via')) call.reply(487);
  }

  const { port, close } = await (transport === 'udp' ? listenOnUdp(host, take) : listenOnTcp(host, take, tls));
  const hostAndPort = `${host.includes(':') ? `[${host}]` : host}:${port}`;
  const address = `sip:agent@${hostAndPort};transport=${transport}`;
  return {
    ...{ address, port, heard },
    waitFor: (kind) => find((message) => message.kind === kind),
    countOpen: () => open.size,
    async [Symbol.asyncDispose](): Promise<void> {
      await Promise.all([close(), ...audios.map((audio) => audio.close())]);
    },
  };
}

type Listen = (
  host: string,
  take: (wire: Wire, text: string) => void,
  tls?: TlsOptions,
) => Promise<{ port: number; close(): Promise<unknown> }>;

const listenOnUdp: Listen = async (host, take) => {
  let isOpen = true;
  const socket = createSocket(host.includes(':') ? 'udp6' : 'udp4', (bytes, from) =>
    take({ send: (text) => isOpen && socket.send(text, from.port, from.address), drop() {} }, String(bytes)),
  );
  await once(socket.bind(0, host), 'listening');
  return {
    port: socket.address().port,
    close(): Promise<unknown> {
      isOpen = false;
      return once(socket.close(), 'close');
    },
  };
};

const listenOnTcp: Listen = async (host, take, tls) => {
  const sockets: Socket[] = [];
  function onConnection(socket: Socket): void {
    let rest = '';
    sockets.push(socket.setNoDelay().on('error', () => {}));
    socket.on('data', (chunk) => {
      rest += chunk;
      for (let end = findEnd(rest); end <= rest.length; end = findEnd(rest)) {
        take({ send: (text) => socket.write(text), drop: () => socket.destroy() }, rest.slice(0, end).trimStart());
        rest = rest.slice(end);
      }
    });
  }
  const server = tls ? createTlsServer(tls, onConnection) : createServer(onConnection);
  await once(server.listen(0, host), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    close(): Promise<unknown> {
      for (const socket of sockets) socket.destroy();
      return once(server.close(), 'close');
    },
  };
};

function findEnd(text: string): number {
  const match = /Content-Length: (\d+)\r\n\r\n/.exec(text);
  return match ? match.index + match[0].length + Number(match[1]) : Infinity;
}
