import { createHash, randomBytes } from 'node:crypto';
import { readChallenges, type SipResponse } from './message.js';
import type { Outgoing } from './transactions.js';

/** The strongest first. */
const HASHES = new Map([
  ['SHA-512-256', 'sha512-256'],
  ['SHA-256', 'sha256'],
  ['MD5', 'md5'],
]);
const KINDS = [
  { asked: 'www-authenticate', answered: 'Authorization' },
  { asked: 'proxy-authenticate', answered: 'Proxy-Authorization' },
] as const;
/** A proxy and the agent may each ask, and each find its nonce stale. */
const MAX_CHALLENGES = 4;

export interface Login {
  readonly username?: string;
  readonly password?: string;
}

type Fields = Readonly<Record<string, string | undefined>>;

interface Challenge {
  readonly header: (typeof KINDS)[number]['answered'];
  readonly fields: Fields;
  uses: number;
}

export const isChallenge = ({ status }: SipResponse): boolean => status === 401 || status === 407;

const nameHash = ({ algorithm = 'MD5' }: Fields): string => algorithm.toUpperCase().replace(/-SESS$/, '');

/** Those of a response that can be answered, with the strongest of each realm last. */
export function listChallenges({ headers }: SipResponse): Challenge[] {
  const strengths = [...HASHES.keys()];
  return KINDS.flatMap(({ asked, answered }) =>
    readChallenges(headers[asked])
      .filter((fields) => fields.scheme?.toLowerCase() === 'digest' && fields.nonce && HASHES.has(nameHash(fields)))
      .sort((one, other) => strengths.indexOf(nameHash(other)) - strengths.indexOf(nameHash(one)))
      .map((fields) => ({ header: answered, fields, uses: 0 })),
  );
}

/** Sends a request, and a new one with credentials for as long as there is a challenge that they have not failed. */
export async function sendWithDigest<Reply extends SipResponse | undefined>(
  { username, password }: Login,
  build: () => Outgoing,
  send: (request: Outgoing) => Promise<Reply>,
): Promise<Reply> {
  const known = new Map<string, Challenge>();
  const toKey = ({ header, fields }: Challenge): string => `${header} ${fields.realm}`;
  for (let round = 0; ; round++) {
    const request = build();
    const answers = KINDS.map(({ answered }) => [
      answered,
      [...known.values()]
        .filter(({ header }) => header === answered)
        .map((challenge) => writeDigest(challenge.fields, { ...request, username, password, count: ++challenge.uses })),
    ]);
    const response = await send({ ...request, credentials: Object.fromEntries(answers) });
    if (!response || !isChallenge(response) || !username || !password || round === MAX_CHALLENGES) return response;
    const fresh = listChallenges(response).filter(
      (challenge) => !known.has(toKey(challenge)) || challenge.fields.stale?.toLowerCase() === 'true',
    );
    if (fresh.length === 0) return response;
    for (const challenge of fresh) known.set(toKey(challenge), challenge);
  }
}

interface Signed extends Login, Pick<Outgoing, 'method' | 'uri' | 'body'> {
  /** How many times the nonce has been used, with this one. */
  readonly count: number;
  readonly cnonce?: string;
}

/** As RFC 7616 and RFC 8760 give it. */
export function writeDigest(challenge: Fields, signed: Signed): string {
  const { realm = '', nonce, opaque, algorithm } = challenge;
  const { username, password, method, uri, body = '', count, cnonce = randomBytes(12).toString('hex') } = signed;
  const hash = (...parts: unknown[]): string =>
    createHash(HASHES.get(nameHash(challenge)) as string)
      .update(parts.join(':'))
      .digest('hex');
  const offered = challenge.qop?.toLowerCase().split(/\s*,\s*/);
  const qop = ['auth', 'auth-int'].find((each) => offered?.includes(each));
  const nc = count.toString(16).padStart(8, '0');
  const isForSession = /-sess$/i.test(algorithm ?? '');
  const secret = hash(username, realm, password);
  const response = hash(
    isForSession ? hash(secret, nonce, cnonce) : secret,
    nonce,
    ...(qop ? [nc, cnonce, qop] : []),
    qop === 'auth-int' ? hash(method, uri, hash(body)) : hash(method, uri),
  );
  const quoted = { username, realm, nonce, uri, response, opaque, ...((qop || isForSession) && { cnonce }) };
  const fields = [
    ...Object.entries(quoted).flatMap(([name, text]) => (text === undefined ? [] : `${name}=${quote(text)}`)),
    algorithm && `algorithm=${algorithm}`,
    qop && `qop=${qop}, nc=${nc}`,
  ];
  return `Digest ${fields.filter(Boolean).join(', ')}`;
}

const quote = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;
