import { asRecord, checkOptions, checkValue, isRecord, type OptionRule, TEXT } from '@hotato/base';
import { SAMPLE_RATE } from '../../samples.js';
import type { Connection, Line, Transport } from '../../transport.js';
import type { Encoding, WireFormat } from '../codecs.js';
import { type AskTest, dialling, requireOptIn } from '../endpoint.js';
import { copyAsJson, type Message, SETTINGS } from '../plain-data.js';
import { HOSTED_RULES, type HostedOptions, joinUrl, listSecrets, requireKey } from './account.js';
import type { AudioFormats } from './audio-format.js';
import { answerWith, toToolOutput } from './client-tools.js';
import { type HostedEndpoint, type HostedVendor, Session, type VendorProtocol } from './session.js';
import { type Called, isNamed, NAMELESS_CALL } from './tool-calls.js';

/** The agent that `deepgramCall` calls. */
export interface DeepgramOptions extends HostedOptions {
  /** The id of a stored configuration, the `agent` of a `Settings` message, or the whole of that message. */
  readonly agent: string | object;
}

const OWNER = 'deepgramCall()';
const VENDOR_NAMES: Partial<Record<Encoding, string>> = { pcm16: 'linear16', mulaw: 'mulaw', alaw: 'alaw' };
const USUAL_FORMAT: WireFormat = { encoding: 'pcm16', sampleRate: 24_000 };
const TELEPHONE_RATE = 8000;

const AGENT: OptionRule = {
  accepts: (value) => TEXT.accepts(value) || SETTINGS.accepts(value),
  wanted: "a stored configuration's id, or the agent's settings as plain data",
};

const CHECK_KEY = 'Check that DEEPGRAM_API_KEY or "apiKey" is a key that may use the Voice Agent API.';
const CHECK_AGENT =
  'Check "agent" against Deepgram\'s Settings message. A stored one must be in the project of your key.';

const DEEPGRAM: HostedVendor = {
  name: 'Deepgram',
  nextSteps: new Map<unknown, string>([
    ...[401, 403].map((code) => [code, CHECK_KEY] as const),
    ...['UNPARSABLE_CLIENT_MESSAGE', 'INVALID_SETTINGS'].map((code) => [code, CHECK_AGENT] as const),
    [404, 'Check "baseUrl".'],
    ['FAILED_TO_THINK', 'Check the model, the key and the quota of the agent\'s "think" provider.'],
    ['FAILED_TO_SPEAK', 'Check the model, the key and the quota of the agent\'s "speak" provider.'],
  ]),
  usualNextStep: 'Check "agent", and the request in the logs of Deepgram\'s console.',
};

/**
 * Calls a Deepgram Voice Agent over its WebSocket. Deepgram bills each call, so it needs `HOTATO_DRIVE_OPT_IN=1`.
 * @example
 * const agent = deepgramCall({ agent: { greeting: 'Hello!', think: { provider: { type: 'open_ai', model: 'gpt-4o-mini' } } } });
 */
export function deepgramCall(options: DeepgramOptions): Transport {
  checkOptions(OWNER, options, { ...HOSTED_RULES, agent: AGENT });
  checkValue(`"agent" in ${OWNER}`, options.agent, AGENT);
  const { agent, apiKey, baseUrl = 'wss://agent.deepgram.com', tools } = options;
  const given: Message = copyAsJson(isRecord(agent) && 'agent' in agent ? agent : { agent });
  const { input, output } = asRecord(given.audio);
  const formats = { input: chooseFormat(input), output: chooseFormat(output) };
  const audio = { input: toSetting(formats.input), output: { ...toSetting(formats.output), container: 'none' } };
  const settings = { ...given, type: 'Settings', audio };
  const name = `the Deepgram agent${typeof given.agent === 'string' ? ` ${given.agent}` : ''}`;
  const about = { name, sampleRate: formats.output.sampleRate };
  const locate = (): DeepgramEndpoint => {
    requireOptIn(OWNER, DEEPGRAM.name);
    const key = requireKey(OWNER, apiKey, 'DEEPGRAM_API_KEY');
    const [url, headers] = [joinUrl('ws', baseUrl, '/v1/agent/converse').href, { authorization: `Token ${key}` }];
    return { ...about, protocol: 'deepgram', url, headers, secrets: [key, ...listSecrets(given)], settings, formats };
  };
  return {
    ...about,
    hasClear: true,
    isBilled: true,
    reportsEveryToolCall: hasOnlyClientTools(given.agent),
    connect: dialling(connectDeepgram, locate, answerWith(tools)),
  };
}

/** The format that the settings ask for, unless it is a compressed one. */
function chooseFormat(asked: unknown): WireFormat {
  const { encoding: name = 'linear16', sample_rate: rate } = asRecord(asked);
  const encoding = (['pcm16', 'mulaw', 'alaw'] as const).find((each) => VENDOR_NAMES[each] === name);
  if (!encoding) return USUAL_FORMAT;
  const sampleRate = rate ?? (encoding === 'pcm16' ? USUAL_FORMAT.sampleRate : TELEPHONE_RATE);
  checkValue(`A "sample_rate" in ${OWNER}`, sampleRate, SAMPLE_RATE);
  return { encoding, sampleRate: sampleRate as number };
}

const toSetting = ({ encoding, sampleRate }: WireFormat): Message => ({
  encoding: VENDOR_NAMES[encoding],
  sample_rate: sampleRate,
});

const listRecords = (value: unknown): Message[] => [value].flat().filter(isRecord);

/** A function with an endpoint runs elsewhere, and a model at one may have tools of its own. So may a field that is new. */
function hasOnlyClientTools(agent: unknown): boolean {
  const hasOnly = (settings: Message, fields: RegExp): boolean =>
    Object.keys(settings).every((key) => fields.test(key));
  const isLocal = (think: Message): boolean =>
    hasOnly(think, /^(provider|prompt|context_length|functions)$/) &&
    listRecords(think.functions).every(({ endpoint }) => endpoint === undefined);
  return (
    isRecord(agent) &&
    hasOnly(agent, /^(language|context|listen|think|speak|greeting)$/) &&
    listRecords(agent.think).every(isLocal)
  );
}

export interface DeepgramEndpoint extends HostedEndpoint {
  readonly protocol: 'deepgram';
  readonly settings: Message;
  readonly formats: AudioFormats;
}

export function connectDeepgram(
  endpoint: DeepgramEndpoint,
  line: Line,
  signal: AbortSignal,
  askTest: AskTest,
): Promise<Connection> {
  const session = new Session(DEEPGRAM, endpoint, line, askTest);
  const { voice, transcript, tools } = session;
  let [isSending, hasCallerSpoken] = [false, false];
  let lastWarning: unknown;

  function takeRequest(request: Message): void {
    const called = readCall(request);
    if (!isNamed(called)) session.refuse(NAMELESS_CALL);
    else if (request.client_side === false) tools.begin(called);
    else
      tools.run(called, (answer) =>
        session.send({ type: 'FunctionCallResponse', id: called.id, name: called.name, content: toToolOutput(answer) }),
      );
  }

  const handlers: VendorProtocol['handlers'] = {
    Welcome: () => session.send(endpoint.settings),
    SettingsApplied: () => session.begin(endpoint.formats),
    // Its audio names no reply, so there is no late audio to tell from the next reply's. Deepgram's client plays it all.
    UserStartedSpeaking() {
      if (isSending || line.buffered > 0) session.drop();
      [isSending, hasCallerSpoken] = [false, true];
    },
    AgentAudioDone() {
      isSending = false;
      voice.restart();
    },
    ConversationText({ role, content }) {
      if (role === 'assistant') transcript.add({ role: 'agent', start: voice.placeWords() }, content);
      if (role === 'user') transcript.add({ role: 'caller', end: line.now }, content);
    },
    FunctionCallRequest: ({ functions }) => listRecords(functions).forEach(takeRequest),
    FunctionCallResponse: ({ id, name, content }) => tools.finish(id ?? tools.findOpen(name), { result: content }),
    FunctionCallCancelled({ functions }) {
      for (const { id } of listRecords(functions))
        tools.finish(id, { error: 'Deepgram cancelled it, since the caller spoke again.' });
    },
    History({ function_calls: calls }) {
      for (const call of listRecords(calls).filter(({ client_side: isClients }) => isClients === false)) {
        // Before that, it may be of the earlier conversation that the settings gave as context.
        if (hasCallerSpoken) tools.begin(readCall(call));
        tools.finish(call.id, { result: call.response });
      }
    },
    Warning({ description }) {
      lastWarning = description;
    },
    // A provider's own reason for failing comes only in the warning before.
    Error: ({ code, description }) =>
      session.failOn(code, [description, lastWarning].filter(TEXT.accepts).join(' Last warning: ')),
  };
  const takeBinary = (bytes: Buffer): void => {
    isSending = true;
    session.play(bytes);
  };
  const others = /^(AgentThinking|AgentStartedSpeaking|LatencyReport)$/;
  return session.connect({ handlers, others, takeBinary, wrapAudio: (bytes) => bytes }, signal);
}

const readCall = ({ id, name, arguments: args }: Message): Called => ({ id, name, args });
