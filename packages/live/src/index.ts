export type { NoiseName } from '@hotato/corpus';
export { type CallAgentOptions, callAgent } from './call-agent.js';
export { type Conditions, HUM, JITTER, LEVEL_RULES } from './conditions.js';
export { type ConformanceCheck, conformanceChecks } from './conformance/checks.js';
export type { AgentEars, AgentEnd, Peer, StartPeer } from './conformance/peer.js';
export type { Reply } from './dialogue/dialogue.js';
export type { PatienceOptions, ScriptFunction, TestCaller, WaitForOptions } from './dialogue/test-caller.js';
export { type OtlpOptions, otlp } from './evidence/otlp/source.js';
export { type EvidenceFunction, type EvidenceRequest, polled } from './evidence/polled.js';
export type { SaveOptions } from './evidence/save.js';
export { toFileName } from './evidence/save.js';
export { EVIDENCE_SOURCE, type EvidenceFeed, type EvidenceSource, type WaitOptions } from './evidence/source.js';
export {
  type CellClip,
  type Exploration,
  type ExploredCell,
  type ExploredTerms,
  type ExploredTurn,
  type ExploreFailure,
  type ExploreProgress,
  type PinFailureOptions,
  POSITIONS,
  type Position,
  PROBE_SOUNDS,
  type ProbeSound,
} from './explore/exploration.js';
export { exploreAgent } from './explore/explore.js';
export {
  DEFAULT_CALLS,
  DEFAULT_SOUNDS,
  EXPLORE_RULES,
  type ExploreOptions,
  type NameOption,
} from './explore/options.js';
export type { Pinnable } from './explore/to-failure.js';
export { inParallel } from './in-parallel.js';
export type { LineOptions } from './line-options.js';
export type { LiveCall } from './live-call.js';
export { modelCaller } from './model/model-caller.js';
export { type CallerModelOptions, checkCallerModel, TURNS } from './model/options.js';
export { checkTransport, TRANSPORT } from './place-call.js';
export { findTakeOrigin, REPLAY_RULES, type ReplayOptions, replay, type Take } from './replay/replay.js';
export { type ReplaySettings, replayAll } from './replay/replay-all.js';
export type { PlacingOptions } from './replay/replayer.js';
export { scoreForReplay } from './replay/stimulus.js';
export { SAMPLE_RATE } from './samples.js';
export { type ConversationSettings, findLanguage, liveCallsFor, playScenario, type SpeakLine } from './scenario.js';
export { loadScript } from './scenario-steps.js';
export type { Speak } from './script/clips.js';
export {
  backchannel,
  type Clip,
  type CutInOptions,
  type HesitateOptions,
  hangUp,
  hesitate,
  interrupt,
  type NoiseOptions,
  noise,
  pause,
  press,
  type Step,
  say,
} from './script/steps.js';
export { refuseLongSynthesis } from './synth/degrade.js';
export { type Condition, type ConditionLevels, type Synthesis, sweepConditions, type Variant } from './synth/sweep.js';
export {
  type AudioPacket,
  type Connection,
  type Line,
  type PacketLine,
  readDeclared,
  type SpanReport,
  type TextReport,
  type ToolCallReport,
  type ToolOutcome,
  type Transport,
} from './transport.js';
export { type Account, isSipAddress, type TransportName, transportTo } from './transports/by-name.js';
export { type ExotelOptions, exotelStream } from './transports/carriers/exotel-stream.js';
export { type JambonzOptions, jambonzStream } from './transports/carriers/jambonz-stream.js';
export { type PlivoOptions, plivoStream } from './transports/carriers/plivo-stream.js';
export { type TelnyxOptions, telnyxStream } from './transports/carriers/telnyx-stream.js';
export { type TwilioOptions, twilioStream } from './transports/carriers/twilio-stream.js';
export { type TwilioWebhookOptions, twilioWebhook } from './transports/carriers/twilio-webhook/twilio-webhook.js';
export { type VonageOptions, vonageStream } from './transports/carriers/vonage-stream.js';
export { dialsSocket, requireOptIn } from './transports/endpoint.js';
export type { HostedOptions } from './transports/hosted/account.js';
export type { ToolHandler } from './transports/hosted/client-tools.js';
export { type DeepgramOptions, deepgramCall } from './transports/hosted/deepgram-call.js';
export { type ElevenLabsOptions, elevenLabsCall } from './transports/hosted/eleven-labs-call.js';
export { type OpenAIRealtimeOptions, openaiRealtimeCall } from './transports/hosted/openai-realtime-call.js';
export { type VapiOptions, vapiCall } from './transports/hosted/vapi-call.js';
export { type InProcessAgent, type InProcessOptions, inProcess, type Listener } from './transports/in-process.js';
export { type PcmOptions, pcmSocket } from './transports/pcm-socket.js';
export { isPortOpen, waitForPort } from './transports/ports.js';
export { type SipOptions, sipCall } from './transports/sip/sip-call.js';
