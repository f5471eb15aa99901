/** Far more than a call through many proxies needs. The parser's time grows with the square of a header's length. */
export const MAX_MESSAGE_BYTES = 16 * 1024;
const MAX_FIELD_CHARACTERS = 4096;
/** The parser's patterns backtrack over a run of these. */
const LONG_GAP = /\s{64}/;
const END_OF_HEAD = '\r\n\r\n';

/** A list is sent as one line for each item. */
export type Headers = Readonly<Record<string, string | readonly string[] | undefined>>;

interface Received {
  /** By their names in lower case. The lines of one that is repeated are joined with commas. */
  readonly headers: Readonly<Record<string, string | undefined>>;
  readonly body: string;
  readonly sequence: number;
  /** For a response, that of its request. */
  readonly method: string;
}

export type SipRequest = Received & { readonly status?: undefined };
export type SipResponse = Received & { readonly status: number; readonly reason: string };

export interface Uri {
  readonly scheme: 'sip' | 'sips';
  readonly user?: string;
  readonly password?: string;
  /** An IPv6 address is in brackets. */
  readonly host: string;
  /** NaN if there is none. */
  readonly port: number;
  readonly params: Readonly<Record<string, string | null | undefined>>;
}

/** What From, To, Contact and their like hold. */
export interface NamedAddress {
  readonly uri: string;
  readonly params: { readonly tag?: string };
}

interface Parser {
  parseSipMessage(
    text: string,
    keepsHeadersAsText: true,
  ): { status?: number; reason?: string; method?: string; headers: Record<string, string> } | undefined;
  parseUri(text: string): Uri | { scheme: 'tel' } | undefined;
  getParser(header: string): (cursor: { s: string; i: number }) => unknown;
}

const loadParser = (): Parser => require('drachtio-srf/lib/sip-parser/parser');

/** Undefined for anything that is not a whole SIP message of a sensible size. */
export function readMessage(bytes: Buffer): SipRequest | SipResponse | undefined {
  if (bytes.length > MAX_MESSAGE_BYTES) return undefined;
  const headEnd = bytes.indexOf(END_OF_HEAD);
  const head = bytes.toString('utf8', 0, headEnd);
  // Given a body, the parser would search it for parts, and slowly.
  const parsed = headEnd < 0 || LONG_GAP.test(head) ? undefined : parseQuietly(head);
  if (!parsed) return undefined;
  const headers = Object.fromEntries(
    Object.entries(parsed.headers).map(([name, value]) => [name.toLowerCase(), value.trim()]),
  );
  const [, sequence, method] = /^(\d{1,10})\s+(\S+)$/.exec(headers.cseq ?? '') ?? [];
  if (!method || !['via', 'from', 'to', 'call-id'].every((name) => headers[name])) return undefined;
  const body = bytes
    .subarray(headEnd + END_OF_HEAD.length)
    .toString('utf8', 0, Number(headers['content-length'] ?? Infinity));
  const received = { headers, body, sequence: Number(sequence), method };
  const { status, reason = '' } = parsed;
  if (status === undefined) return parsed.method === method ? received : undefined;
  return status >= 100 && status < 700 ? { ...received, status, reason } : undefined;
}

function parseQuietly(text: string): ReturnType<Parser['parseSipMessage']> {
  try {
    return loadParser().parseSipMessage(text, true);
  } catch {
    return undefined;
  }
}

function readList<Item>(like: string, value = ''): Item[] {
  try {
    const items = value.length <= MAX_FIELD_CHARACTERS && loadParser().getParser(like)({ s: value, i: 0 });
    return Array.isArray(items) ? items : [];
  } catch {
    return [];
  }
}

export const readAddresses = (value: string | undefined): NamedAddress[] => readList('contact', value);

/** The first address of a header, without any headers of its own. */
export const readFirstUri = (value: string | undefined): string | undefined =>
  readAddresses(value)[0]?.uri.replace(/\?.*/s, '');

export const readTag = (value: string | undefined): string | undefined => readAddresses(value)[0]?.params.tag;

/** The fields of each challenge, with their names in lower case and their values out of quotes. */
export const readChallenges = (value: string | undefined): Record<string, string | undefined>[] =>
  readList<Record<string, string>>('www-authenticate', value).map((fields) =>
    Object.fromEntries(Object.entries(fields).map(([name, text]) => [name.toLowerCase(), unquote(text)])),
  );

const unquote = (text: string): string => (text.startsWith('"') ? text.slice(1, -1).replace(/\\(.)/g, '$1') : text);

/** Undefined for all but a `sip:` or `sips:` address with a host. The names of its parameters are in lower case. */
export function readUri(text = ''): Uri | undefined {
  const uri = /^sips?:\S{1,500}$/i.test(text)
    ? loadParser().parseUri(text.replace(/^sips?/i, (scheme) => scheme.toLowerCase()))
    : undefined;
  if (!uri || uri.scheme === 'tel') return undefined;
  // With no port, the parser may take the parameters for a part of the host.
  const [host = '', ...strays] = (uri.host ?? '').split(';');
  if (!/^([\w.-]+|\[[\da-f:]+])$/i.test(host) || uri.port === 0 || uri.port > 65_535) return undefined;
  const params = [...strays.map((stray) => stray.split('=')), ...Object.entries(uri.params)];
  return {
    ...uri,
    host,
    params: Object.fromEntries(params.map(([name, value]) => [name.toLowerCase(), value ?? null])),
  };
}

/** A body is a session description, unless the headers give another type. */
export function writeMessage(firstLine: string, headers: Headers, body = ''): Buffer {
  const all = body ? { ...headers, 'Content-Type': headers['Content-Type'] ?? 'application/sdp' } : headers;
  const lines = Object.entries(all).flatMap(([name, value = []]) => [value].flat().map((each) => `${name}: ${each}`));
  return Buffer.from([firstLine, ...lines, `Content-Length: ${Buffer.byteLength(body)}`, '', body].join('\r\n'));
}

/** Cuts a stream into messages. What it returns gives false once the stream has a message that is too large. */
export function cutIntoMessages(onMessage: (bytes: Buffer) => void): (chunk: Buffer) => boolean {
  let rest: Buffer = Buffer.alloc(0);
  return (chunk) => {
    rest = Buffer.concat([rest, chunk]);
    for (;;) {
      // Empty lines between messages keep a connection alive.
      const start = rest.findIndex((byte) => byte !== 0x0d && byte !== 0x0a);
      rest = rest.subarray(start < 0 ? rest.length : start);
      const headEnd = rest.indexOf(END_OF_HEAD);
      if (headEnd < 0) return rest.length <= MAX_MESSAGE_BYTES;
      const [, bodyBytes = 0] =
        /\n(?:content-length|l)[ \t]*:[ \t]*(\d+)/i.exec(rest.toString('latin1', 0, headEnd)) ?? [];
      const size = headEnd + END_OF_HEAD.length + Number(bodyBytes);
      if (size > MAX_MESSAGE_BYTES) return false;
      if (rest.length < size) return true;
      onMessage(rest.subarray(0, size));
      rest = rest.subarray(size);
    }
  };
}
