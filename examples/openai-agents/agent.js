// A phone agent on the OpenAI Agents SDK. The SDK's transport sends every `media`, `mark` and `clear`.
import { once } from 'node:events';
import { setTracingDisabled } from '@openai/agents';
import { RealtimeAgent, RealtimeSession } from '@openai/agents/realtime';
import { TwilioRealtimeTransportLayer } from '@openai/agents-extensions';
import { WebSocketServer } from 'ws';
import { dropClears } from './drop-clears.js';

// This stops the traces that this process would upload. `tracingDisabled` below stops those that the model would keep.
setTracingDisabled(true);

const receptionist = new RealtimeAgent({
  name: 'Receptionist',
  instructions: 'You answer the phone for a bakery. Greet the caller, and tell them the opening hours for each day.',
});

export async function listen(host, port, model) {
  const server = new WebSocketServer({ host, port }).on('connection', (socket) =>
    answerCall(socket, model).catch((error) => {
      console.error(`The call could not reach the model: ${error.message}`);
      socket.close(1011);
    }),
  );
  await once(server, 'listening');
  return { url: `ws://${host}:${server.address().port}`, close: () => server.close() };
}

async function answerCall(twilioWebSocket, { url, apiKey }) {
  if (process.env.SEND_CLEAR === '0') dropClears(twilioWebSocket);

  const transport = new TwilioRealtimeTransportLayer({ twilioWebSocket });
  const session = new RealtimeSession(receptionist, {
    transport,
    tracingDisabled: true,
    config: { audio: { input: { turnDetection: { type: 'server_vad', silenceDurationMs: 700 } } } },
  });
  session.on('error', ({ error }) => console.error(error.error ?? error));

  // The greeting must wait for Twilio's `start`, which names the stream to play it on.
  await Promise.all([session.connect({ url, apiKey }), streamStart(transport)]);
  transport.requestResponse();
}

function streamStart(transport) {
  return new Promise((resolve) =>
    transport.on('*', ({ type, message }) => {
      if (type === 'twilio_message' && message.event === 'start') resolve();
    }),
  );
}
