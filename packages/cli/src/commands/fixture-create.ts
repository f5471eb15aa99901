import { oneLine, paragraphs } from '@hotato/base';
import {
  fixturePaths,
  pinMoment,
  recordingOf,
  resultOf,
  toLabelFile,
  toStoredThresholds,
  writeFixture,
} from '@hotato/core';
import { renderResult, toEventJson } from '@hotato/report';
import { type CommandDefinition, type Outcome, TASK_CODES, toOutcome } from '../command.js';
import { addPinFlags, type PinFlags, pinFrom, type Wanted } from '../flags/pin.js';
import { refuseExisting, refuseOverwritingInput } from '../output/overwriting.js';

export const fixtureCreate: CommandDefinition<PinFlags> = {
  name: 'fixture create',
  summary: 'cut one moment out of a call, and save it with a label',
  exitCodes: TASK_CODES,
  configure(command) {
    addPinFlags(command, { noun: 'fixture', out: 'the folder for scenarios/ and audio/' });
  },
  run: (flags) => saveFixture(pinFrom(flags)),
};

export function saveFixture({ readCall, inputs, note, ...wanted }: Wanted): Outcome {
  const { id, title = id, out, label } = wanted;
  const { wav, call, verdict } = pinMoment(readCall(), label, wanted);
  const file = toLabelFile({ id, title, thresholds: toStoredThresholds(recordingOf(call).thresholds) }, verdict.label);
  const paths = fixturePaths(out, file);
  refuseExisting([paths.label, paths.audio], wanted.force);
  refuseOverwritingInput(paths.audio, inputs);
  writeFixture(out, file, wav);

  const result = resultOf({ id, title }, call, verdict);
  const event = toEventJson(result, id);
  return toOutcome(
    { kind: 'fixture', id, paths: { scenario: paths.label, audio: paths.audio }, scenario: file, event },
    paragraphs(
      oneLine(`Wrote ${paths.label} and ${paths.audio}. As it stands:`),
      renderResult(result),
      note,
      `Next, in a test: test.each(loadFixtures(${JSON.stringify(out)}))('$id', (fixture) => expect(fixture).toMatchLabel());`,
    ),
  );
}
