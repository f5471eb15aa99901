export { type Advice, adviseInFunnel, adviseOn, FUNNEL, isFunnel, isProblem, type Problem } from './advice/advice.js';
export { type Knob, listSettings, OTHER_SETTINGS, STACKS, type Stack, toStack } from './advice/knobs.js';
export { overrideSettings } from './advice/overrides.js';
export type { Adjustment, Setting, SettingUnit, SettingValue } from './advice/setting.js';
export { findSteps, type Steps } from './advice/steps.js';
export { readingAhead } from './ahead/read-ahead.js';
export { type AudioInput, isAudioInput, pathOf, withBytes } from './audio/bytes.js';
export { closeDecoded, type Decoded, decodingHere, decodingOnce } from './audio/compressed/decoded.js';
export { detectFormat } from './audio/format.js';
export { hashFile, sha256 } from './audio/hash.js';
export { isCompressed, peekDurationSec, withAudio } from './audio/open.js';
export { resample, resampleRoughly } from './audio/resample.js';
export { type AudioStream, cutOffWarning, scaleOf } from './audio/stream.js';
export { copyPadded, FULL_SCALE, joinClips, readTracks, type Track, toPcm } from './audio/tracks.js';
export { A_LAW, MU_LAW, toALaw, toMuLaw } from './audio/wav/g711.js';
export { sha256OfSamples } from './audio/wav/samples-hash.js';
export { markSynthetic } from './audio/wav/synthetic.js';
export { encodeWav, WAV_HEADER_BYTES, wavHeader } from './audio/wav/write.js';
export { type Breakdown, breakDown, STAGES, type Stretch } from './breakdown/breakdown.js';
export { findTraceOffset } from './breakdown/clock.js';
export { STAGE_NAMES, withBreakdown } from './breakdown/explain.js';
export type { Stage } from './breakdown/work.js';
export { type Call, createCall, EXPLORATION, isCall, requireRecording, takeAtFaceValue } from './call/call.js';
export { cutClip } from './call/clip.js';
export type { Conditions } from './call/conditions.js';
export type * from './call/evidence.js';
export {
  type AudioSource,
  type Excerpt,
  measureClipping,
  readExcerpts,
  readStretches,
  toAudioSource,
} from './call/excerpts.js';
export { type Frame, listFrames } from './call/frames.js';
export type { Hearing } from './call/hearing.js';
export {
  type Clear,
  type Cue,
  type Improvised,
  isLiveEvidence,
  type LineFault,
  type Live,
  type MissedCue,
  noteSavedLive,
  type Stall,
} from './call/live.js';
export { countLetters, LETTERS_PER_SEC, UNSPOKEN } from './call/pace.js';
export { computeProvenance, type Provenance } from './call/provenance.js';
export { PLATFORMS, recordBeside, resolveStack, toRecordPath } from './call/record.js';
export {
  asMix,
  loadRecording,
  loadRecordingOrMix,
  type Recording,
  type RecordingInput,
  ROLES,
} from './call/recording.js';
export type { Channels, Side } from './call/sides.js';
export { findEarlierTurns } from './fixtures/earlier-turns.js';
export { createFixture, type Fixture, isFixture, oneByOne } from './fixtures/fixture.js';
export {
  type FixtureFolders,
  fixturePaths,
  foldersIn,
  holdsLabels,
  listFixtureFiles,
  readFixtures,
  type ScoringSettings,
  writeFixture,
} from './fixtures/folder.js';
export { extractLabel, labelIn, toCategory, toConditions, toLabelFile } from './fixtures/label-file.js';
export { checkId, DEFAULT_CLIPPING, type PinOptions, pinMoment, relabel } from './fixtures/pin.js';
export {
  countTurnsBetween,
  cutTurn,
  type LeadIn,
  type LeadInTurn,
  type PinnedRoute,
  type Route,
  type RoutePoint,
  TURN,
} from './fixtures/route.js';
export { checkLeadIn, fingerprintRoute, readRoute, toStoredRoute } from './fixtures/stored-route.js';
export { readStoredThresholds, toStoredThresholds } from './fixtures/stored-thresholds.js';
export type { Meaning } from './incidents/cut-ins.js';
export { type Examination, examineCall } from './incidents/examine.js';
export { CONNECTED_SEC } from './incidents/greeting.js';
export {
  countBySeverity,
  INCIDENT_KINDS,
  type Incident,
  type IncidentKind,
  nameKind,
  needsWords,
  RECORDED_KINDS,
  type RecordedKind,
  rankByTier,
  SEVERITIES,
  type Severity,
  type SeverityCounts,
  worstIncidentFirst,
} from './incidents/incident.js';
export { measureSlowdown, type Slowdown } from './incidents/slowdown.js';
export { HOP_SEC, SILENCE_DB } from './levels/levels.js';
export { type Attribution, attributeSpeech, findAttribution, type Silence } from './mono/attribution.js';
export { GET_TWO_CHANNELS, OVERLAP_IN_A_MIX, refuseMix } from './mono/no-verdict.js';
export type { Diarization, SpeakerTurn } from './mono/speakers.js';
export {
  type Aim,
  buildResult,
  type Replayed,
  type Result,
  scoreFixture,
  type Timeline,
  toTimeline,
} from './results/result.js';
export { summariseTakes, type TakeOutcome, type Takes, toTakeOutcome } from './results/takes.js';
export { levelAt } from './speech/channel.js';
export { separationDb } from './speech/clarity.js';
export { type Ending, endingAt, type FrameReading, soundsIn } from './speech/readings.js';
export {
  bridge,
  indexAfter,
  lengthOf,
  overlapSec,
  pickEvenly,
  type Span,
  spanFrom,
  totalLength,
  within,
} from './speech/spans.js';
export type { Role } from './speech/speech.js';
export { DEFAULT_THRESHOLDS, resolveThresholds, type Thresholds, TURN_GAP_SEC } from './thresholds.js';
export * as TUNING from './tuning.js';
export { isSwappedByTranscript, looksSwapped } from './turns/channel-order.js';
export type { LeftOut } from './turns/judge-moments.js';
export {
  DEFAULT_RESPONSE_SEC,
  DEFAULT_WITHIN_SEC,
  EXPECTATIONS,
  type Expectation,
  type Label,
  type ResolvedLabel,
  resolveLabel,
} from './turns/label.js';
export { HARMLESS_LATENESS_SEC } from './turns/lateness.js';
export {
  describeIgnored,
  IN_FLIGHT_SEC,
  nameTurn,
  QUICKEST_REPLY_SEC,
  refuseReturnedVoice,
} from './turns/line-evidence.js';
export { MAX_CONCEALED_SEC, refuseLoss } from './turns/loss.js';
export type { Moment, Resume } from './turns/moment.js';
export { isRefusal, type Refusal } from './turns/refusal.js';
export { DEAD_AIR_SEC, findWaits } from './turns/responses.js';
export {
  type Echo,
  type Measured,
  type NotScorable,
  type Score,
  type ScoreOptions,
  scoreAsFound,
  scoreCall,
  type Verdict,
} from './turns/score.js';
export {
  type ResponseBound,
  type ResponseScore,
  type ResponseVerdict,
  scoreResponses,
} from './turns/score-responses.js';
export { findCutIns, findTurns, secondsIntoTurn } from './turns/turns.js';
export type { CutInFault, Fault, JudgedMoment } from './turns/verdict.js';
