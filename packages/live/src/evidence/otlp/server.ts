import { once } from 'node:events';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { promisify } from 'node:util';
import { HotatoError } from '@hotato/base';
import { type ExportedSpan, splitExport } from '@hotato/conversation';

const MAX_MB = 16;
const TRACES = '/v1/traces';
const IGNORED = ['/v1/metrics', '/v1/logs'];
const ENCODINGS = new Map<string, 'json' | 'protobuf'>([
  ['application/json', 'json'],
  ['application/x-protobuf', 'protobuf'],
]);

/** Takes what the server receives. */
export interface Inbox {
  /** It throws if there is no room. */
  add(spans: readonly ExportedSpan[], bytes: number): void;
  /** Spans were sent, and are lost. `cause` is a whole sentence. */
  noteLoss(cause: string): void;
}

class Refused extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Receives OTLP over HTTP, from this machine alone. It does not keep the process alive. */
export async function listenForSpans(port: number, inbox: Inbox): Promise<Server> {
  const { createServer }: typeof import('node:http') = require('node:http');
  const server = createServer((request, response) => void answer(request, response, inbox));
  server.on('connection', (socket) => socket.unref());
  await once(server.listen(port, '127.0.0.1').unref(), 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    throw new HotatoError('backend_unavailable', describeBusyPort(port, code));
  });
  return server;
}

function describeBusyPort(port: number, code: string | undefined): string {
  if (code !== 'EADDRINUSE')
    return `otlp() cannot listen on port ${port} (${code}). Choose another with otlp({ port }).`;
  return `otlp() cannot listen on port ${port}, which is in use. If an OpenTelemetry Collector has it, choose another with otlp({ port }), and export to that. If another test file has it, run those files one at a time (--no-file-parallelism in Vitest, --runInBand in Jest), or give each its own agent and port.`;
}

async function answer(request: IncomingMessage, response: ServerResponse, inbox: Inbox): Promise<void> {
  const [path = ''] = (request.url ?? '').split('?');
  const type = request.headers['content-type']?.split(';')[0]?.trim().toLowerCase() ?? '';
  const encoding = ENCODINGS.get(type);
  try {
    if (path !== TRACES && !IGNORED.includes(path)) throw new Refused(404, `Send spans to ${TRACES}.`);
    if (request.method !== 'POST') throw new Refused(405, 'Send a POST request.');
    if (!encoding) throw new Refused(415, 'Its content type must be application/json or application/x-protobuf.');
    if (path === TRACES) {
      const body = await readBody(request);
      inbox.add(splitExport(body, encoding), body.length);
    }
    request.resume();
    // An exporter that kept the connection could use it just as it closes between calls, and try again only much later.
    response.writeHead(200, { 'content-type': type, connection: 'close' }).end(encoding === 'json' ? '{}' : '');
  } catch (error) {
    // The sender gave up, and may try again.
    if (request.readableAborted) return;
    const { status, message } = toRefusal(error);
    if (path === TRACES && request.method === 'POST') inbox.noteLoss(message);
    request.resume();
    response.writeHead(status, { 'content-type': 'application/json', allow: 'POST' }).end(JSON.stringify({ message }));
  }
}

function toRefusal(error: unknown): Refused {
  if (error instanceof Refused) return error;
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === 'ERR_BUFFER_TOO_LARGE') return tooLarge();
  if (code?.startsWith('Z_')) return new Refused(400, 'It is marked as gzip, and is not. Check the exporter.');
  return new Refused(code === 'input_too_large' ? 413 : 400, message);
}

const tooLarge = (): Refused => new Refused(413, `It is over the limit of ${MAX_MB} MB. Export smaller batches.`);

async function readBody(request: IncomingMessage): Promise<Buffer> {
  const compression = request.headers['content-encoding']?.toLowerCase() ?? 'identity';
  if (compression !== 'identity' && compression !== 'gzip')
    throw new Refused(415, 'Compress it with gzip, or not at all.');
  const [chunks, limit] = [[] as Buffer[], MAX_MB * 2 ** 20];
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > limit) throw tooLarge();
    chunks.push(chunk);
  }
  if (compression === 'identity') return Buffer.concat(chunks);
  const { gunzip }: typeof import('node:zlib') = require('node:zlib');
  return promisify(gunzip)(Buffer.concat(chunks), { maxOutputLength: limit });
}
