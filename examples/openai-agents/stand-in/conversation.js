// The model's side of one Realtime session, as far as the SDK needs it to play and interrupt speech.
import { randomUUID } from 'node:crypto';
import { BYTES_PER_MS, REPLIES } from './audio.js';
import { SpeechDetector } from './speech-detector.js';

const DELTA_MS = 200;
/** The real model also speaks faster than real time. What piles up at Twilio is the reason for `clear`. */
const TIMES_REAL_TIME = 4;
const TURN_DETECTION = { silence_duration_ms: 500, interrupt_response: true, create_response: true };

const newId = (kind) => `${kind}_${randomUUID()}`;

export class Conversation {
  #deliver;
  #session = { type: 'realtime', tracing: null, audio: { input: { turn_detection: TURN_DETECTION } } };
  #detector = new SpeechDetector();
  #callerItemId;
  #replies = new Map();
  #unfinished;

  constructor(deliver) {
    this.#deliver = deliver;
    this.#send('session.created', { session: this.#session });
  }

  receive(event) {
    switch (event.type) {
      case 'session.update':
        return this.#update(event.session);
      case 'input_audio_buffer.append':
        return this.#hear(Buffer.from(event.audio, 'base64'));
      case 'response.create':
        return this.#respond();
      case 'response.cancel':
        return this.#finish('cancelled');
      case 'conversation.item.truncate':
        return this.#truncate(event);
      case 'conversation.item.retrieve':
        return this.#send('conversation.item.retrieved', { item: this.#replyFor(event.item_id).item });
      default:
        throw new Error(`The stand-in does not know ${event.type}.`);
    }
  }

  refuse(message) {
    this.#send('error', { error: { type: 'invalid_request_error', message } });
  }

  end() {
    clearInterval(this.#unfinished?.timer);
  }

  #send(type, body) {
    this.#deliver({ type, event_id: newId('event'), ...body });
  }

  #update(changes) {
    this.#session = { ...this.#session, ...changes };
    const { input } = this.#session.audio;
    input.turn_detection = { ...TURN_DETECTION, ...input.turn_detection };
    this.#send('session.updated', { session: this.#session });
  }

  #hear(audio) {
    const settings = this.#session.audio.input.turn_detection;
    const change = this.#detector.hear(audio, settings.silence_duration_ms);
    if (change?.isSpeaking) {
      this.#callerItemId = newId('item');
      this.#send('input_audio_buffer.speech_started', { item_id: this.#callerItemId, audio_start_ms: change.atMs });
      if (settings.interrupt_response && this.#unfinished) this.#finish('cancelled');
    } else if (change) {
      this.#send('input_audio_buffer.speech_stopped', { item_id: this.#callerItemId, audio_end_ms: change.atMs });
      if (settings.create_response) this.#respond();
    }
  }

  #respond() {
    if (this.#unfinished) throw new Error('A response is already in progress.');
    const audio = REPLIES[this.#replies.size % REPLIES.length];
    const item = { id: newId('item'), type: 'message', role: 'assistant', status: 'in_progress', content: [] };
    const part = { response_id: newId('resp'), item_id: item.id, output_index: 0, content_index: 0 };
    const timer = setInterval(() => this.#sendDelta(), DELTA_MS / TIMES_REAL_TIME);
    this.#unfinished = { audio, item, part, timer, sentBytes: 0 };
    this.#replies.set(item.id, this.#unfinished);
    this.#send('response.created', { response: { id: part.response_id, status: 'in_progress' } });
    this.#send('response.output_item.added', { response_id: part.response_id, output_index: 0, item });
  }

  #sendDelta() {
    const reply = this.#unfinished;
    const delta = reply.audio.subarray(reply.sentBytes, reply.sentBytes + DELTA_MS * BYTES_PER_MS);
    reply.sentBytes += delta.length;
    this.#send('response.output_audio.delta', { ...reply.part, delta: delta.toString('base64') });
    if (reply.sentBytes === reply.audio.length) this.#finish('completed');
  }

  #finish(status) {
    if (!this.#unfinished) throw new Error('There is no response to cancel.');
    const { item, part, timer } = this.#unfinished;
    this.#unfinished = undefined;
    clearInterval(timer);
    item.status = status === 'completed' ? 'completed' : 'incomplete';
    this.#send('response.output_audio.done', part);
    this.#send('response.output_item.done', { response_id: part.response_id, output_index: 0, item });
    this.#send('response.done', { response: { id: part.response_id, status, output: [item] } });
  }

  #truncate({ item_id, content_index, audio_end_ms }) {
    const sentMs = this.#replyFor(item_id).sentBytes / BYTES_PER_MS;
    if (audio_end_ms > sentMs) throw new Error(`${sentMs} ms of audio cannot be cut at ${audio_end_ms} ms.`);
    this.#send('conversation.item.truncated', { item_id, content_index, audio_end_ms });
  }

  #replyFor(itemId) {
    if (!this.#replies.has(itemId)) throw new Error(`There is no item ${itemId}.`);
    return this.#replies.get(itemId);
  }
}
