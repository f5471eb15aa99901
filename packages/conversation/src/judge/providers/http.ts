import type { IncomingMessage } from 'node:http';
import { hideEchoes, isRecord } from '@hotato/base';
import { apiKey, printable } from '../secrets.js';
import { isOnThisMachine } from './endpoint.js';

export interface Reply {
  readonly status: number;
  /** Undefined if it is not JSON. */
  readonly body: unknown;
}

const MAX_REPLY_MB = 1;

/** Follows no redirect, so the evidence and the key go to `url` and nowhere else. */
export async function postJson(url: URL, body: object, signal: AbortSignal): Promise<Reply> {
  const { request }: typeof import('node:http') = require(url.protocol === 'https:' ? 'node:https' : 'node:http');
  const key = apiKey();
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  // The shared agent may be set to use a proxy, which would take a local judge's evidence off this machine.
  const agent = isOnThisMachine(url) ? false : undefined;
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(url, { method: 'POST', headers, agent, signal }, resolve).on('error', reject).end(JSON.stringify(body));
    });
    return { status: response.statusCode ?? 0, body: await readBody(response) };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    if (code === 'ERR_INVALID_CHAR')
      throw new Error('HOTATO_JUDGE_API_KEY has a character that no key has. Set it again.');
    throw new Error(`No answer from ${url.origin} (${code}). Check that the judge is running, and its endpoint.`);
  }
}

async function readBody(response: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > MAX_REPLY_MB * 2 ** 20)
      throw new Error(`The judge's reply is over the limit of ${MAX_REPLY_MB} MB. Check its endpoint and model.`);
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    return undefined;
  }
}

/** The body of a successful reply. Any other is thrown, with the next step. */
export function bodyOf({ status, body }: Reply, url: URL): Record<string, unknown> {
  const fields = isRecord(body) ? body : {};
  if (status === 200 && isRecord(body) && !fields.error) return fields;
  const answered = `${url.origin} answered ${status}`;
  // What a server says of a refused key often quotes a part of it.
  if (status === 401 || status === 403)
    throw new Error(`${answered}. Set HOTATO_JUDGE_API_KEY to a key that it accepts.`);
  if (status >= 300 && status < 400)
    throw new Error(`${answered}, a redirect, which is never followed. Give the final URL as the endpoint.`);
  const message = isRecord(fields.error) ? fields.error.message : (fields.error ?? fields.message);
  const detail = typeof message === 'string' ? ` (${printable(hideEchoes(message, url))})` : '';
  const next = status === 429 || status >= 500 ? 'Run again later' : "Check the judge's model, provider and endpoint";
  throw new Error(`${answered}${detail}. ${next}.`);
}

/** The text of a chat message, if the model finished it. */
export function textOf(message: unknown, stopReason: unknown): string {
  if (!isRecord(message)) throw new Error("The judge's reply has no message. Check its provider and endpoint.");
  if (message.refusal || stopReason === 'content_filter')
    throw new Error('The model refused to judge this call. Try another model.');
  if (stopReason === 'length')
    throw new Error('The model ran out of tokens before it had answered. Try one with a larger context.');
  return typeof message.content === 'string' ? message.content : '';
}
