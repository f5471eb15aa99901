import { asRecord, BOOLEAN, checkOptions, checkValue, HotatoError, TEXT } from '@hotato/base';
import { CONNECTED_SEC } from '@hotato/core';
import type { Connection, Line, Transport } from '../../transport.js';
import type { WireFormat } from '../codecs.js';
import { type AskTest, dialling, requireOptIn } from '../endpoint.js';
import { copyAsJson, type Message, SETTINGS } from '../plain-data.js';
import { HOSTED_RULES, type HostedOptions, joinUrl, listSecrets, requireKey } from './account.js';
import { answerWith } from './client-tools.js';
import { Replies, TRUNCATION_ID } from './openai-replies.js';
import { ToolTurns } from './openai-tools.js';
import { type HostedEndpoint, type HostedVendor, Session, type VendorProtocol } from './session.js';
import type { Rewrite } from './transcript.js';

/** The model that `openaiRealtimeCall` calls, and how its session is set up. */
export interface OpenAIRealtimeOptions extends HostedOptions {
  readonly model: string;
  /** The `session` of a `session.update` event, with its `instructions`, `tools` and `audio`. */
  readonly session?: object;
  /** Whether the model is asked to greet the caller. The default is `true`. */
  readonly speaksFirst?: boolean;
}

const OWNER = 'openaiRealtimeCall()';
const PCM = { type: 'audio/pcm', rate: 24_000 };
const TRANSCRIPTION = { model: 'gpt-4o-mini-transcribe' };

const FORMATS = new Map<unknown, WireFormat>([
  ['audio/pcm', { encoding: 'pcm16', sampleRate: PCM.rate }],
  ['audio/pcmu', { encoding: 'mulaw', sampleRate: 8000 }],
  ['audio/pcma', { encoding: 'alaw', sampleRate: 8000 }],
]);

const CHECK_KEY = 'Check that OPENAI_API_KEY or "apiKey" is a key that may use the Realtime API.';
const CHECK_MODEL = 'Check that "model" is a realtime model that your project may use.';
const CHECK_QUOTA = "Check your project's credit and rate limits, and place fewer calls at once.";

const OPENAI: HostedVendor = {
  name: 'OpenAI',
  nextSteps: new Map<unknown, string>([
    ...[401, 403, 3000, 'invalid_api_key'].map((code) => [code, CHECK_KEY] as const),
    ...[404, 'model_not_found', 'invalid_model'].map((code) => [code, CHECK_MODEL] as const),
    ...['insufficient_quota', 'rate_limit_exceeded'].map((code) => [code, CHECK_QUOTA] as const),
    ...[1006, 1011, 'server_error'].map((code) => [code, "Place the call again, and check OpenAI's status."] as const),
  ]),
  usualNextStep: 'Check "model", and "session" against the session.update event, whose fields are in snake case.',
};

/** Each is a race between the two sides, after which the session is as it should be. */
const HARMLESS_ERRORS: readonly unknown[] = [
  'response_cancel_not_active',
  'conversation_already_has_active_response',
  'input_audio_buffer_commit_empty',
];
const OTHERS = /^(session|conversation|input_audio_buffer|response|rate_limits|mcp_list_tools)\./;

const NEVER_DROPS =
  'The session has interrupt_response: false, so hotato let the agent talk on. A client that stops it by itself, as the OpenAI Agents SDK does, would get another result.';

/**
 * Calls a model of OpenAI's Realtime API over a WebSocket. OpenAI bills each call, so it needs `HOTATO_DRIVE_OPT_IN=1`.
 * @example
 * const agent = openaiRealtimeCall({ model: 'gpt-realtime', session: { instructions: 'You take table bookings.' } });
 */
export function openaiRealtimeCall(options: OpenAIRealtimeOptions): Transport {
  checkOptions(OWNER, options, { ...HOSTED_RULES, model: TEXT, session: SETTINGS, speaksFirst: BOOLEAN });
  checkValue(`"model" in ${OWNER}`, options.model, TEXT);
  const { model, speaksFirst = true, apiKey, baseUrl = 'https://api.openai.com/v1', tools } = options;
  const settings = withDefaults(asRecord(copyAsJson(options.session ?? {})), model);
  const { input, output } = readAudio(settings);
  const { create_response: answers, interrupt_response: stops } = asRecord(input.turn_detection);
  if (input.turn_detection === null || answers === false)
    throw new HotatoError(
      'usage_error',
      `With that "turn_detection" the model of ${OWNER} would never answer, since it leaves that to your own code. Leave it out, or call the server that runs your code.`,
    );
  const about = { name: `OpenAI's ${model}`, sampleRate: readFormat(output)?.sampleRate ?? PCM.rate };
  const locate = (): OpenAIEndpoint => {
    requireOptIn(OWNER, OPENAI.name);
    const key = requireKey(OWNER, apiKey, 'OPENAI_API_KEY');
    const [url, headers] = [joinUrl('ws', baseUrl, '/realtime', { model }).href, { authorization: `Bearer ${key}` }];
    const secrets = [key, ...listSecrets(settings)];
    return { ...about, protocol: 'openai', url, headers, secrets, settings, speaksFirst };
  };
  return {
    ...about,
    hasClear: true,
    isBilled: true,
    // Functions and MCP tools are all that a session has, and each call of either is an item on the socket.
    reportsEveryToolCall: true,
    warnings: stops === false ? [NEVER_DROPS] : undefined,
    connect: dialling(connectOpenAI, locate, answerWith(tools)),
  };
}

function readAudio({ audio }: Message): Record<'input' | 'output', Message> {
  return { input: asRecord(asRecord(audio).input), output: asRecord(asRecord(audio).output) };
}

const readFormat = ({ format }: Message): WireFormat | undefined => FORMATS.get(asRecord(format).type);

function withDefaults(given: Message, model: string): Message {
  const { input, output } = readAudio(given);
  const audio = { input: { format: PCM, transcription: TRANSCRIPTION, ...input }, output: { format: PCM, ...output } };
  return {
    type: 'realtime',
    output_modalities: ['audio'],
    ...given,
    model,
    audio: { ...asRecord(given.audio), ...audio },
  };
}

export interface OpenAIEndpoint extends HostedEndpoint {
  readonly protocol: 'openai';
  readonly settings: Message;
  readonly speaksFirst: boolean;
}

export function connectOpenAI(
  endpoint: OpenAIEndpoint,
  line: Line,
  signal: AbortSignal,
  askTest: AskTest,
): Promise<Connection> {
  const session = new Session(OPENAI, endpoint, line, askTest);
  const [replies, tools] = [new Replies(session), new ToolTurns(session)];
  const heard = new Map<unknown, Rewrite>();
  let detection: Message = {};
  let speechStartSec: number | undefined;

  const handlers: VendorProtocol['handlers'] = {
    'session.updated'({ session: applied }) {
      if (session.hasBegun) return;
      const [asked, audio] = [readAudio(endpoint.settings), readAudio(asRecord(applied))];
      const [input, output] = [
        { ...asked.input, ...audio.input },
        { ...asked.output, ...audio.output },
      ].map(readFormat);
      if (!input || !output)
        return session.stop(
          'it named an audio format that hotato does not know',
          'Choose audio/pcm, audio/pcmu or audio/pcma in "session".',
        );
      detection = { ...asRecord(asked.input.turn_detection), ...asRecord(audio.input.turn_detection) };
      session.begin({ input, output });
      if (endpoint.speaksFirst) session.send({ type: 'response.create' });
    },
    'input_audio_buffer.speech_started'({ audio_start_ms: startMs }) {
      speechStartSec = toCallTime(startMs, line.now);
      tools.isCallerSpeaking = true;
      // Semantic detection may let a reply go on. If it does not, it cancels the reply, which drops it here too.
      const isUndecided = detection.type === 'semantic_vad' && replies.isUnderWay;
      if (detection.interrupt_response !== false && !isUndecided) replies.interrupt();
    },
    'input_audio_buffer.speech_stopped'({ item_id: id, audio_end_ms: endMs }) {
      heard.set(
        id,
        session.transcript.add({ role: 'caller', start: speechStartSec, end: toCallTime(endMs, line.now) }),
      );
      tools.endCallersTurn();
    },
    'conversation.item.input_audio_transcription.completed': ({ item_id: id, transcript }) =>
      (heard.get(id) ?? session.transcript.add({ role: 'caller', end: line.now }))(transcript),
    'response.created'({ response }) {
      replies.open(asRecord(response).id);
      tools.isResponding = true;
    },
    'response.output_audio.delta': (message) => replies.play(message),
    'response.output_audio.done': () => replies.endAudio(),
    'response.output_audio_transcript.delta': (message) => replies.word(message, message.delta, true),
    'response.output_audio_transcript.done': (message) => replies.word(message, message.transcript, false),
    'response.output_item.added': ({ item }) => tools.announce(asRecord(item)),
    'response.mcp_call_arguments.done': ({ item_id: id, arguments: args }) => tools.beginMcp(id, args),
    'response.output_item.done': ({ item }) => tools.take(asRecord(item)),
    'conversation.item.done': ({ item }) => tools.take(asRecord(item)),
    'response.done'({ response }) {
      const { id, status, status_details: details, output } = asRecord(response);
      const { code, type, message } = asRecord(asRecord(details).error);
      if (status === 'failed') return session.failOn(code ?? type, message);
      replies.close(id, status === 'cancelled');
      for (const item of Array.isArray(output) ? output : []) tools.take(asRecord(item));
      tools.endResponse();
    },
    error({ error }) {
      const { code, type, message, event_id: cause } = asRecord(error);
      const isOfTruncation = typeof cause === 'string' && cause.startsWith(TRUNCATION_ID);
      if (!HARMLESS_ERRORS.includes(code) && !isOfTruncation) session.failOn(code ?? type, message);
    },
  };
  session.send({ type: 'session.update', session: endpoint.settings });
  const wrapAudio = (bytes: Buffer): Message => ({
    type: 'input_audio_buffer.append',
    audio: bytes.toString('base64'),
  });
  return session.connect({ handlers, others: OTHERS, wrapAudio }, signal);
}

/** The session counts the caller's audio from its first frame. */
const toCallTime = (ms: unknown, nowSec: number): number =>
  typeof ms === 'number' && ms >= 0 ? Math.min(nowSec, CONNECTED_SEC + ms / 1000) : nowSec;
