import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export interface ChatServer extends AsyncDisposable {
  readonly url: string;
  readonly requests: readonly { readonly headers: IncomingHttpHeaders; readonly body: unknown }[];
}

/** Gives the answers in order, as Ollama or OpenAI would, and an error when there are none left. */
export async function serveChat(answers: readonly (string | undefined)[]): Promise<ChatServer> {
  const requests: ChatServer['requests'][number][] = [];
  const server = createServer(async (request, response) => {
    const content = answers[requests.push({ headers: request.headers, body: await json(request) }) - 1];
    const message = { role: 'assistant', content };
    response.writeHead(content === undefined ? 500 : 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify(request.url === '/api/chat' ? { message } : { choices: [{ message }] }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  };
}
