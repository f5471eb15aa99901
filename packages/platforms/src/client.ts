import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseDecimal, parseExactJson, VERSION } from '@hotato/base';
import { Entry } from '@hotato/conversation';
import pRetry from 'p-retry';
import type { Access } from './access.js';
import { mayFollow, urlUnder } from './addresses.js';
import { asFailure, explainStatus, RequestFailure } from './failures.js';

type Query = Readonly<Record<string, string | number | boolean | undefined>>;
type Read<T> = (chunks: AsyncIterable<Uint8Array>) => Promise<T>;

interface SizeLimit {
  readonly maxMb: number;
  readonly tooLarge: string;
}

interface Request extends SizeLimit {
  readonly url: URL;
  readonly body?: object;
  readonly isDownload?: boolean;
  readonly isSentOnce?: boolean;
}

const MAX_REPLY_MB = 128;
const MAX_REDIRECTS = 5;
const MAX_SILENCE_SEC = 60;
const MAX_WAIT_SEC = 120;
const ATTEMPTS = { afterFault: 3, whenLimited: 8 };

/** Talks to one account. The key goes to the API's own origin, and never along a redirect. */
export class Client {
  /** A rate limit holds for every request, not only the one that met it. */
  private pausedUntil = 0;
  /** Once the key is refused or the limit will not lift, no more requests are made. */
  private halt?: RequestFailure;

  constructor(readonly access: Access) {}

  get(path: string, query: Query = {}): Promise<Entry> {
    const url = urlUnder(this.access.base, path);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) url.searchParams.set(name, String(value));
    return this.json({ url });
  }

  post(path: string, body: object): Promise<Entry> {
    return this.json({ url: urlUnder(this.access.base, path), body });
  }

  /** It is never sent again, since a request that seems to have failed may have made something. */
  create(path: string, body: object): Promise<Entry> {
    return this.json({ url: urlUnder(this.access.base, path), body, isSentOnce: true });
  }

  /** `address` is a path of the API, or a whole URL. `read` starts afresh each time the download does. */
  async download(address: string, maxMb: number, read: Read<void>): Promise<void> {
    const url = address.startsWith('/') ? urlUnder(this.access.base, address) : this.pointedTo(address);
    const tooLarge = `The recording is over the limit of ${maxMb} MB. Raise --max-mb to pull it.`;
    return this.send({ url, isDownload: true, maxMb, tooLarge }, read);
  }

  private async json(request: Omit<Request, keyof SizeLimit>): Promise<Entry> {
    const name = `${this.access.vendor.title}'s reply`;
    const reply = await this.send({ ...request, ...this.replyLimit() }, text);
    if (!/^\s*[[{]/.test(reply)) throw new RequestFailure(`${name} is not JSON. Check --base-url.`, 'skip');
    return Entry.of({ value: parseExactJson(reply, name).value, placeOf: () => name });
  }

  private replyLimit(): SizeLimit {
    const tooLarge = `${this.access.vendor.title}'s reply is over the limit of ${MAX_REPLY_MB} MB. Check --base-url.`;
    return { maxMb: MAX_REPLY_MB, tooLarge };
  }

  private send<T>(request: Request, read: Read<T>): Promise<T> {
    return pRetry(() => this.attempt(request, read), {
      minTimeout: 500,
      shouldRetry: (error) =>
        !request.isSentOnce &&
        error instanceof RequestFailure &&
        error.consequence === 'retry' &&
        error.attemptNumber < ATTEMPTS[error.status === 429 ? 'whenLimited' : 'afterFault'],
    }).catch((error: unknown) => {
      if (error instanceof RequestFailure && (error.consequence === 'halt' || error.status === 429))
        this.halt ??= new RequestFailure(error.message, 'halt');
      throw error;
    });
  }

  private async attempt<T>(request: Request, read: Read<T>): Promise<T> {
    while (Date.now() < this.pausedUntil) await sleep(this.pausedUntil - Date.now());
    if (this.halt) throw this.halt;
    const { vendor, key, accountSid, base } = this.access;
    const { body, isDownload } = request;
    const connection = new AbortController();
    const watchdog = setTimeout(() => connection.abort(), MAX_SILENCE_SEC * 1000);
    let { url } = request;
    try {
      for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
        const hasKey = redirects === 0 && url.origin === base.origin;
        const response = await fetch(url, {
          method: body ? 'POST' : 'GET',
          headers: {
            'user-agent': `hotato/${VERSION}`,
            ...(body && { 'content-type': 'application/json' }),
            ...(hasKey && vendor.headers(key, accountSid)),
          },
          body: body && JSON.stringify(body),
          redirect: 'manual',
          signal: connection.signal,
        });
        if (response.ok) return await read(readChunks(response, request, () => watchdog.refresh()));
        if (response.status === 400 && hasKey) await this.refuseExplained(response, url);
        const location = response.status < 400 && isDownload && response.headers.get('location');
        if (!location) throw this.refusal(response, hasKey ? undefined : url.host);
        url = this.pointedTo(location, url);
      }
      throw new RequestFailure(
        `The recording is behind more than ${MAX_REDIRECTS} redirects. Download it yourself.`,
        'skip',
      );
    } catch (error) {
      throw asFailure(error, url.host);
    } finally {
      clearTimeout(watchdog);
      connection.abort();
    }
  }

  private pointedTo(address: string, from?: URL): URL {
    const url = URL.canParse(address, from) ? new URL(address, from) : undefined;
    if (url && mayFollow(url, this.access.base)) return url;
    throw new RequestFailure(
      'The recording is not at an https:// address that hotato may fetch. Download it yourself.',
      'skip',
    );
  }

  /** It leaves out the status, by which a download would be taken for a call with no such recording. */
  private async refuseExplained(response: Response, url: URL): Promise<void> {
    const { explainBadRequest } = this.access.vendor;
    const message = explainBadRequest?.(await text(readChunks(response, this.replyLimit())), url);
    if (message) throw new RequestFailure(message, 'skip');
  }

  private refusal({ status, headers }: Response, storageHost?: string): RequestFailure {
    const failure = explainStatus(status, this.access, storageHost);
    if (failure.consequence !== 'retry') return failure;
    const asked = headers.get('retry-after') ?? '';
    const waitSec = parseDecimal(asked) ?? ((Date.parse(asked) - Date.now()) / 1000 || 0);
    if (waitSec > MAX_WAIT_SEC)
      return new RequestFailure(`${failure.message} It asks for a wait of ${Math.ceil(waitSec / 60)} minutes.`, 'halt');
    this.pausedUntil = Math.max(this.pausedUntil, Date.now() + waitSec * 1000);
    return failure;
  }
}

async function* readChunks(
  { headers, body }: Response,
  { maxMb, tooLarge }: SizeLimit,
  onChunk?: () => void,
): AsyncIterable<Uint8Array> {
  const refuseOver = (bytes: number): void => {
    if (bytes > maxMb * 2 ** 20) throw new RequestFailure(tooLarge, 'skip');
  };
  refuseOver(Number(headers.get('content-length')));
  let bytes = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    refuseOver(bytes);
    onChunk?.();
    yield chunk;
  }
}
