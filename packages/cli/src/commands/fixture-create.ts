import {
  fixturePaths,
  pinMoment,
  recordingOf,
  resultOf,
  summariseRun,
  toLabelFile,
  toStoredThresholds,
  writeFixture,
} from '@hotato/core';
import { HEADER, oneLine, paragraphs, renderRun, toEventJson } from '@hotato/report';
import type { CommandDefinition } from '../command.js';
import { callFrom } from '../flags.js';
import { refuseExisting, refuseOverwritingInput } from '../outputs.js';
import { addPinFlags, type PinFlags, pinFrom } from '../pin-flags.js';

export const fixtureCreate: CommandDefinition<PinFlags> = {
  name: 'fixture create',
  summary: 'cut one moment out of a call, and save it with a label',
  configure(command) {
    addPinFlags(command, { noun: 'fixture', out: 'the folder for scenarios/ and audio/' });
  },
  run(flags) {
    const { id, title = id, out } = flags;
    const { label, ...clipping } = pinFrom(flags);
    const { wav, call, verdict } = pinMoment(callFrom(flags), label, clipping);
    const file = toLabelFile(
      { id, title, thresholds: toStoredThresholds(recordingOf(call).thresholds) },
      verdict.label,
    );
    const paths = fixturePaths(out, file);
    refuseExisting([paths.label, paths.audio], flags.force);
    refuseOverwritingInput(paths.audio, [flags.stereo, flags.caller, flags.agent]);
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
          renderRun(summariseRun([result], null, flags.stack)),
          `Next, in a test: test.each(loadFixtures(${JSON.stringify(out)}))('$id', (fixture) => expect(fixture).toMatchLabel());`,
        ),
    };
  },
};
