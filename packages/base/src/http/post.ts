import type { IncomingMessage } from 'node:http';
import { HotatoError, hideEchoes, isLoopback, isRecord } from '@hotato/base';
import { asSubject, nameKey, printable, readKey, type Service } from './service.js';

export interface PostRequest {
  readonly url: URL;
  /** Anything but a form is sent as JSON. */
  readonly body: FormData | object;
  readonly signal: AbortSignal;
  /** The default is 1. */
  readonly maxReplyMb?: number;
}

export interface HttpReply {
  readonly url: URL;
  readonly status: number;
  readonly bytes: Buffer;
}

/** A service gave no answer that can be used. */
export const unavailable = (message: string): HotatoError => new HotatoError('backend_unavailable', message);

/** Follows no redirect, so the body and the key go to `url` and nowhere else. */
export async function post({ url, body, signal, maxReplyMb = 1 }: PostRequest, service: Service): Promise<HttpReply> {
  const { request }: typeof import('node:http') = require(url.protocol === 'https:' ? 'node:https' : 'node:http');
  const { type, bytes } = await encode(body);
  const key = readKey(service);
  const headers = { 'content-type': type, ...(key && { authorization: `Bearer ${key}` }) };
  // The shared agent may be set to use a proxy, which would take what is meant for a local server off this machine.
  const agent = isLoopback(url) ? false : undefined;
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(url, { method: 'POST', headers, agent, signal }, resolve).on('error', reject).end(bytes);
    });
    return { url, status: response.statusCode ?? 0, bytes: await readBody(response, maxReplyMb, service) };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (error instanceof HotatoError || code === undefined) throw error;
    if (code === 'ERR_INVALID_CHAR')
      throw new HotatoError('usage_error', `${nameKey(service)} has a character that no key has. Set it again.`);
    throw unavailable(
      `No answer from ${url.origin} (${code}). Check that ${service.name} is running, and its endpoint.`,
    );
  }
}

async function encode(body: PostRequest['body']): Promise<{ type: string; bytes: Buffer }> {
  if (!(body instanceof FormData)) return { type: 'application/json', bytes: Buffer.from(JSON.stringify(body)) };
  const form = new Response(body);
  return { type: form.headers.get('content-type') ?? '', bytes: Buffer.from(await form.arrayBuffer()) };
}

async function readBody(response: IncomingMessage, maxMb: number, service: Service): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > maxMb * 2 ** 20)
      throw unavailable(
        `${asSubject(service)}'s reply is over the limit of ${maxMb} MB. Check its endpoint and model.`,
      );
  }
  return Buffer.concat(chunks);
}

/** The server took the request for a wrong one, so a plainer one may do. */
export const isBadRequest = ({ status }: HttpReply): boolean => status === 400 || status === 422;

/** The JSON object in a successful reply. Any other reply is thrown. */
export function readJsonReply(reply: HttpReply, service: Service): Record<string, unknown> {
  const fields = parseFields(reply);
  if (reply.status === 200 && fields && !fields.error) return fields;
  throw explainBadReply(reply, service);
}

/** What went wrong with a reply that is not the one wanted, and the next step. */
export function explainBadReply(reply: HttpReply, service: Service): HotatoError {
  const { url, status } = reply;
  const answered = `${url.origin} answered ${status}`;
  // What a server says of a refused key often quotes a part of it.
  if (status === 401 || status === 403)
    return unavailable(`${answered}. Set ${nameKey(service)} to a key that it accepts.`);
  if (status >= 300 && status < 400)
    return unavailable(`${answered}, a redirect, which is never followed. Give the final URL as the endpoint.`);
  const { error, message: loose, detail: explained } = parseFields(reply) ?? {};
  const message = isRecord(error) ? error.message : (error ?? loose ?? explained);
  const detail = typeof message === 'string' ? ` (${printable(hideEchoes(message, url), service)})` : '';
  const next = status === 429 || status >= 500 ? 'Run again later' : `Check ${service.name}'s ${service.settings}`;
  return unavailable(`${answered}${detail}. ${next}.`);
}

function parseFields({ bytes }: HttpReply): Record<string, unknown> | undefined {
  try {
    const body: unknown = JSON.parse(bytes.toString());
    return isRecord(body) ? body : undefined;
  } catch {
    return undefined;
  }
}
