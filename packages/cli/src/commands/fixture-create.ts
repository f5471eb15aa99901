import { oneLine, paragraphs } from '@hotato/base';
import { findOwnKey, toLabelFields } from '@hotato/contracts';
import {
  buildResult,
  fixturePaths,
  pinMoment,
  requireRecording,
  toLabelFile,
  toStoredRoute,
  toStoredThresholds,
  writeFixture,
} from '@hotato/core';
import { explainRoute, listWarnings, renderResult, toEventJson } from '@hotato/report';
import { type CommandDefinition, MOMENT_CODES, type Outcome, toOutcome } from '../command.js';
import { addPinFlags, type PinFlags, pinFrom, type Wanted } from '../flags/pin.js';
import { addReviewFlags, type ReviewFlags, reviewFrom, warnOfNoRecord } from '../flags/signing.js';
import { refuseExisting, refuseOverwritingInput } from '../output/overwriting.js';

export const fixtureCreate: CommandDefinition<PinFlags & ReviewFlags> = {
  name: 'fixture create',
  summary: 'make a fixture from any moment of a recording, by its time',
  details:
    "It writes scenarios/ID.json and audio/ID.example.wav in --out, and the caller's earlier turns in audio/ID.lead-in.wav. It refuses a moment that cannot be scored, and a clip that would not get the verdict of the whole call. Any --threshold is stored with the label.",
  examples: ['fixture create --stereo call.wav --id refund-cutoff --onset 12.4 --expect yield --out fixtures'],
  exitCodes: MOMENT_CODES,
  configure(command) {
    addReviewFlags(addPinFlags(command, { noun: 'fixture', out: 'the folder for scenarios/ and audio/' }));
  },
  run: (flags) => saveFixture(pinFrom(flags)),
};

export function saveFixture({ readCall, inputs, note, ...wanted }: Wanted & ReviewFlags): Outcome {
  const { id, title = id, out, label } = wanted;
  const { reviewer, isReviewed } = reviewFrom(wanted);
  const { wav, call, verdict, replay } = pinMoment(readCall(), label, wanted);
  const thresholds = toStoredThresholds(requireRecording(call).thresholds);
  const route = toStoredRoute(replay.route);
  const review =
    reviewer && isReviewed
      ? toLabelFields({ reviewer, expect: label.expect, rationale: null, wav }, findOwnKey())
      : undefined;
  const file = {
    ...toLabelFile({ id, title, thresholds, replay_after_sec: replay.afterSec, replay_route: route }, verdict.label),
    reviewer,
    ...review,
  };
  const warnings = review?.label_record === null ? [warnOfNoRecord()] : [];
  const paths = fixturePaths(out, file);
  refuseExisting(Object.values(paths), wanted.force);
  for (const path of [paths.audio, paths.leadIn]) refuseOverwritingInput(path, inputs);
  writeFixture(out, file, wav, replay.wav);

  const result = buildResult({ id, title }, call, verdict);
  const event = toEventJson(result, id);
  const written = { scenario: paths.label, audio: paths.audio, lead_in: replay.wav && paths.leadIn };
  return toOutcome(
    { kind: 'fixture', id, paths: written, scenario: file, event, warnings },
    paragraphs(
      oneLine(`Wrote ${paths.label} and ${paths.audio}. As it stands:`),
      renderResult(result),
      note,
      explainRoute(replay.route, label, oneLine(paths.leadIn)),
      listWarnings(warnings).join('\n'),
      `Next, in a test: test.each(loadFixtures(${JSON.stringify(out)}))('$id', (fixture) => expect(fixture).toMatchLabel());`,
    ),
  );
}
