import { asRecord, checkOptions, checkValue, isLoopback, isRecord, snakeCase, TEXT } from '@hotato/base';
import { SAMPLE_RATE } from '../../samples.js';
import type { Connection, Line, SpanReport, Transport } from '../../transport.js';
import type { WireFormat } from '../codecs.js';
import { type AskTest, dialling, requireOptIn } from '../endpoint.js';
import { copyAsJson, type Message, SETTINGS } from '../plain-data.js';
import {
  findKey,
  HOSTED_RULES,
  type HostedOptions,
  isPrivate,
  joinUrl,
  listSecrets,
  quote,
  requireKey,
} from './account.js';
import { askForSocket, placedNoCall } from './ask-for-socket.js';
import { answerWith } from './client-tools.js';
import { followTools } from './eleven-labs-tools.js';
import { advise, type HostedEndpoint, type HostedVendor, Session, type VendorProtocol } from './session.js';
import type { Rewrite } from './transcript.js';

/** The agent that `elevenLabsCall` calls. A public agent needs no key. */
export interface ElevenLabsOptions extends HostedOptions {
  readonly agentId: string;
  /** The values of the variables in the agent's prompt, first message and tools. */
  readonly dynamicVariables?: Readonly<Record<string, unknown>>;
  /** Settings for this call alone, such as `{ agent: { firstMessage } }`. The agent must allow each. */
  readonly overrides?: Readonly<Record<string, unknown>>;
}

const OWNER = 'elevenLabsCall()';
const KEY_VARIABLE = 'ELEVENLABS_API_KEY';
const PATH = '/v1/convai/conversation';
/** ElevenLabs' default. It names an agent's own rates only once the call is open. */
const LINE_RATE = 16_000;

const CHECK_KEY = `Check that ${KEY_VARIABLE} or "apiKey" is a key that may use this agent.`;
const CHECK_AGENT = 'Check "agentId", and that the agent is in the workspace of your key.';
const CHECK_SETTINGS =
  'Check that the agent allows each of "overrides", and that "dynamicVariables" has all that it needs.';

const ELEVEN_LABS: HostedVendor = {
  name: 'ElevenLabs',
  subprotocol: 'convai',
  nextSteps: new Map<unknown, string>([
    ...[401, 403].map((code) => [code, CHECK_KEY] as const),
    ...[400, 404, 422].map((code) => [code, CHECK_AGENT] as const),
    ...[1008, 'override_error', 'missing_dynamic_variable'].map((code) => [code, CHECK_SETTINGS] as const),
    [3000, `Check "agentId". A private agent needs its key in ${KEY_VARIABLE} or "apiKey".`],
    ['max_duration_exceeded', "Raise the agent's longest duration, or shorten the script."],
  ]),
  usualNextStep: "Check your account's quota, and the conversation in the agent's call history.",
};

/** The conversation goes on after these, and the tool's own failure is recorded. */
const HARMLESS_ERRORS: readonly unknown[] = ['mcp_tool_error', 'mcp_https_error'];
const OTHERS =
  /^(internal_|tentative_|external_agent_|agent_(chat_|reasoning_|typing|response_)|vad_score|context_usage|asr_initiation|mcp_connection|rich_content|guardrail_)/;

/**
 * Calls an ElevenLabs agent over its WebSocket. ElevenLabs bills each call, so it needs `HOTATO_DRIVE_OPT_IN=1`.
 * @example
 * const agent = elevenLabsCall({ agentId: 'agent_123', tools: { find_order: () => ({ status: 'shipped' }) } });
 */
export function elevenLabsCall(options: ElevenLabsOptions): Transport {
  checkOptions(OWNER, options, { ...HOSTED_RULES, agentId: TEXT, dynamicVariables: SETTINGS, overrides: SETTINGS });
  checkValue(`"agentId" in ${OWNER}`, options.agentId, TEXT);
  const { agentId, dynamicVariables, overrides, tools } = options;
  const opening = copyAsJson({
    type: 'conversation_initiation_client_data',
    conversation_config_override: overrides && toSnakeCase(copyAsJson(overrides)),
    dynamic_variables: dynamicVariables,
  });
  const about = { name: `the ElevenLabs agent ${agentId}`, sampleRate: LINE_RATE };
  const locate = async (signal: AbortSignal): Promise<ElevenLabsEndpoint> => {
    requireOptIn(OWNER, ELEVEN_LABS.name);
    const { url, secrets } = await findSocket(options, signal);
    return { ...about, protocol: 'elevenlabs', url, secrets: [...secrets, ...listSecrets(opening)], opening };
  };
  return { ...about, hasClear: true, isBilled: true, connect: dialling(connectElevenLabs, locate, answerWith(tools)) };
}

/** ElevenLabs' own client takes overrides in camel case, and its socket would ignore them so. */
function toSnakeCase(settings: Message): Message {
  return Object.fromEntries(
    Object.entries(settings).map(([field, value]) => [snakeCase(field), isRecord(value) ? toSnakeCase(value) : value]),
  );
}

/** The key buys a signed address, and never goes to the socket. */
async function findSocket(
  options: ElevenLabsOptions,
  signal: AbortSignal,
): Promise<{ url: string; secrets: string[] }> {
  const { agentId, apiKey, baseUrl = 'https://api.elevenlabs.io' } = options;
  const query = { agent_id: agentId };
  if (findKey(apiKey, KEY_VARIABLE) === '') return { url: joinUrl('ws', baseUrl, PATH, query).href, secrets: [] };
  const key = requireKey(OWNER, apiKey, KEY_VARIABLE);
  const endpoint = joinUrl('http', baseUrl, `${PATH}/get-signed-url`, query);
  const url = new URL(
    await askForSocket(
      {
        vendor: ELEVEN_LABS.name,
        endpoint,
        init: { headers: { 'xi-api-key': key } },
        field: 'signed_url',
        quoteRefusal: ({ detail }) => quote(isRecord(detail) ? detail.message : detail, [key]),
        advise: (status) => advise(ELEVEN_LABS, status),
      },
      signal,
    ),
  );
  if (!isPrivate(url) || (isLoopback(url) && !isLoopback(endpoint)))
    throw placedNoCall(ELEVEN_LABS.name, 'its signed_url is not a wss:// address of its own. Check "baseUrl".');
  return { url: url.href, secrets: [key, ...listSecrets(Object.fromEntries(url.searchParams))] };
}

export interface ElevenLabsEndpoint extends HostedEndpoint {
  readonly protocol: 'elevenlabs';
  readonly opening: Message;
}

export function connectElevenLabs(
  endpoint: ElevenLabsEndpoint,
  line: Line,
  signal: AbortSignal,
  askTest: AskTest,
): Promise<Connection> {
  const session = new Session(ELEVEN_LABS, endpoint, line, askTest);
  const handoffs = new Map<unknown, SpanReport>();
  session.send(endpoint.opening);
  const protocol: VendorProtocol = {
    handlers: { ...followSession(session), ...followSpeech(session), ...followTools(session, handoffs) },
    others: OTHERS,
    wrapAudio: (bytes) => ({ user_audio_chunk: bytes.toString('base64') }),
    finish(): void {
      for (const handoff of handoffs.values()) line.reportSpan?.(handoff);
    },
  };
  return session.connect(protocol, signal);
}

function readFormat(name: unknown): WireFormat | undefined {
  const [, law, rate] = (typeof name === 'string' && /^(pcm|ulaw|alaw)_(\d+)$/.exec(name)) || [];
  const encoding = law === 'pcm' ? 'pcm16' : law === 'ulaw' ? 'mulaw' : 'alaw';
  return SAMPLE_RATE.accepts(Number(rate)) ? { encoding, sampleRate: Number(rate) } : undefined;
}

function followSession(session: Session): VendorProtocol['handlers'] {
  return {
    conversation_initiation_metadata({ conversation_initiation_metadata_event: event }) {
      const { user_input_audio_format: heard, agent_output_audio_format: spoken } = asRecord(event);
      const [input, output] = [readFormat(heard ?? 'pcm_16000'), readFormat(spoken)];
      if (input && output) return session.begin({ input, output });
      const why = `it named the audio format "${session.quote(input ? spoken : heard)}", which hotato does not know`;
      session.stop(why, "Choose PCM or mu-law in the agent's settings.");
    },
    ping: ({ ping_event: event }) => session.send({ type: 'pong', event_id: asRecord(event).event_id }),
    error(message) {
      // The error for a spent quota comes with no error_event.
      const { error_type: type, code, message: said, reason } = asRecord(message.error_event ?? message);
      if (!HARMLESS_ERRORS.includes(type)) session.failOn(type ?? code, said || reason);
    },
  };
}

function followSpeech(session: Session): VendorProtocol['handlers'] {
  const { line, voice, transcript } = session;
  const replies = new Map<unknown, Rewrite>();
  let interruptedId = 0;
  return {
    audio({ audio_event: event }) {
      const { audio_base_64: audio, event_id: id } = asRecord(event);
      const isLate = typeof id === 'number' && id < interruptedId;
      // An event may carry only the times of its letters.
      if (!isLate) session.play(isRecord(event) ? (audio ?? '') : undefined);
    },
    interruption({ interruption_event: event }) {
      const { event_id: id } = asRecord(event);
      if (typeof id === 'number') interruptedId = id;
      session.drop();
    },
    user_transcript: ({ user_transcription_event: event }) =>
      void transcript.add({ role: 'caller', end: line.now }, asRecord(event).user_transcript),
    agent_response({ agent_response_event: event }) {
      const { agent_response: text } = asRecord(event);
      replies.set(text, transcript.add({ role: 'agent', start: voice.placeWords({ mayBeLate: true }) }, text));
    },
    agent_response_correction({ agent_response_correction_event: event }) {
      const { original_agent_response: original, corrected_agent_response: corrected } = asRecord(event);
      replies.get(original)?.(corrected);
    },
  };
}
