// Twilio Media Streams: turns the caller's audio into turns of text, and the agent's text into audio.
import { once } from 'node:events';
import alawmulaw from 'alawmulaw';
import { speechToText, textToSpeech } from 'hotato';
import { WebSocketServer } from 'ws';
import { createAgent } from './agent.js';
import { BUG } from './bugs.js';
import { traceCall } from './tracing.js';

const { mulaw } = alawmulaw;
const AUDIO = { sampleRate: 8000 };
const FRAME_MS = 20;
const SPEECH_LEVEL = 300;
const MIN_INTERRUPTION_MS = 400;
const END_OF_TURN_MS = 700;
/** The quiet start of a word comes before it is loud enough to notice. */
const LEAD_IN_FRAMES = 10;

export async function listen(host, port) {
  // The engines load at first use, which would keep the first caller waiting.
  await speechToText(await textToSpeech('Ready.', AUDIO), AUDIO);
  const server = new WebSocketServer({ host, port }).on('connection', (socket) => {
    let call;
    socket.on('error', console.error);
    socket.on('close', () => call?.end());
    socket.on('message', (data) => {
      const { event, start, media, mark } = JSON.parse(data);
      if (event === 'start') call = answerCall(socket, start);
      if (event === 'media') call.hear(mulaw.decode(Buffer.from(media.payload, 'base64')));
      if (event === 'mark') call.reach(mark.name);
    });
  });
  await once(server, 'listening');
  return { url: `ws://${host}:${server.address().port}`, close: () => server.close() };
}

function answerCall(socket, { streamSid, callSid }) {
  const send = (event, body) => socket.send(JSON.stringify({ event, streamSid, [event]: body }));
  const { span, tool, end } = traceCall(callSid);
  let frames = [];
  let turn;
  let playing;
  let replies = 0;

  async function say(text) {
    const audio = await span('tts', () => textToSpeech(text, { ...AUDIO, voice: 'rms' }));
    return new Promise((resolve) => {
      playing = { name: `reply-${++replies}`, resolve };
      // Twilio buffers the whole reply, and sends the mark back once the caller has heard it.
      send('media', { payload: Buffer.from(mulaw.encode(audio)).toString('base64') });
      send('mark', { name: playing.name });
    });
  }

  function finishSpeaking(wasHeard) {
    playing.resolve(wasHeard);
    playing = undefined;
  }

  function hear(frame) {
    const isSpeech = Math.hypot(...frame) / Math.sqrt(frame.length) > SPEECH_LEVEL;
    frames = [...(turn ? frames : frames.slice(-LEAD_IN_FRAMES)), frame];
    if (isSpeech) turn ??= { lengthMs: 0, silentMs: 0, hasFloor: false };
    if (!turn) return;
    turn.lengthMs += FRAME_MS;
    turn.silentMs = isSpeech ? 0 : turn.silentMs + FRAME_MS;
    if (isSpeech && playing && turn.lengthMs >= MIN_INTERRUPTION_MS && BUG !== 'deaf') {
      send('clear');
      finishSpeaking(false);
    }
    if (isSpeech) turn.hasFloor = !playing;
    if (turn.silentMs < END_OF_TURN_MS) return;
    if (turn.hasFloor) answer(Int16Array.from(frames.flatMap((each) => [...each]))).catch(fail);
    [turn, frames] = [undefined, []];
  }

  async function answer(audio) {
    const { text } = await span('stt', () => speechToText(audio, AUDIO));
    await agent.answer(text);
  }

  function fail(error) {
    console.error(error);
    socket.close(1011);
  }

  const agent = createAgent({ say, tool });
  agent.greet().catch(fail);
  return { hear, end, reach: (name) => name === playing?.name && finishSpeaking(true) };
}
