import { oneLine, paragraphs } from '@hotato/base';
import {
  type Call,
  fixturePaths,
  pinMoment,
  recordingOf,
  resultOf,
  toLabelFile,
  toStoredThresholds,
  writeFixture,
} from '@hotato/core';
import { HEADER, renderResult, toEventJson } from '@hotato/report';
import type { CommandDefinition, Outcome } from '../command.js';
import { TASK_CODES } from '../exit-codes.js';
import { callFrom } from '../flags/call.js';
import { addPinFlags, type PinFlags, pinFrom, type Wanted } from '../flags/pin.js';
import { refuseExisting, refuseOverwritingInput } from '../output/overwriting.js';

export const fixtureCreate: CommandDefinition<PinFlags> = {
  name: 'fixture create',
  summary: 'cut one moment out of a call, and save it with a label',
  exitCodes: TASK_CODES,
  configure(command) {
    addPinFlags(command, { noun: 'fixture', out: 'the folder for scenarios/ and audio/' });
  },
  run(flags) {
    const wanted = pinFrom(flags);
    return saveFixture(callFrom(flags), wanted, [flags.stereo, flags.caller, flags.agent]);
  },
};

export function saveFixture(
  source: Call,
  wanted: Wanted,
  inputs: readonly (string | undefined)[],
  note?: string,
): Outcome {
  const { id, title = id, out, label } = wanted;
  const { wav, call, verdict } = pinMoment(source, label, wanted);
  const file = toLabelFile({ id, title, thresholds: toStoredThresholds(recordingOf(call).thresholds) }, verdict.label);
  const paths = fixturePaths(out, file);
  refuseExisting([paths.label, paths.audio], wanted.force);
  refuseOverwritingInput(paths.audio, inputs);
  writeFixture(out, file, wav);

  const result = resultOf({ id, title }, call, verdict);
  return {
    exitCode: 0,
    json: () => ({
      ...HEADER,
      kind: 'fixture',
      id,
      paths: { scenario: paths.label, audio: paths.audio },
      scenario: file,
      event: toEventJson(result, id),
      exit_code: 0,
    }),
    text: () =>
      paragraphs(
        oneLine(`Wrote ${paths.label} and ${paths.audio}. As it stands:`),
        renderResult(result),
        note,
        `Next, in a test: test.each(loadFixtures(${JSON.stringify(out)}))('$id', (fixture) => expect(fixture).toMatchLabel());`,
      ),
  };
}
