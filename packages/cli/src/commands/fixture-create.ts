import {
  checkId,
  fixturePaths,
  pinMoment,
  resultOf,
  summariseRun,
  TIME,
  toLabelFile,
  writeFixture,
} from '@hotato/core';
import { HEADER, oneLine, paragraphs, renderRun, toEventJson } from '@hotato/report';
import type { CommandDefinition } from '../command.js';
import {
  type AudioFlags,
  addAudioFlags,
  addLabelFlags,
  callFrom,
  type LabelFlags,
  labelFrom,
  numberOf,
} from '../flags.js';
import { refuseExisting, refuseOverwritingInput } from '../outputs.js';

interface Flags extends AudioFlags, LabelFlags {
  readonly id: string;
  readonly onset: number;
  readonly out: string;
  readonly title?: string;
  readonly pre: number;
  readonly post: number;
  readonly clip: boolean;
  readonly force?: boolean;
}

export const fixtureCreate: CommandDefinition<Flags> = {
  name: 'fixture create',
  summary: 'cut one moment out of a call, and save it with a label',
  configure(command) {
    addLabelFlags(addAudioFlags(command), { required: true })
      .requiredOption('--id <id>', 'lower-case words joined by hyphens')
      .requiredOption('--out <dir>', 'the folder for scenarios/ and audio/')
      .option('--title <text>', 'what the moment is about')
      .option('--pre <seconds>', 'audio to keep before the onset', numberOf(TIME), 2)
      .option('--post <seconds>', 'audio to keep after the onset', numberOf(TIME), 6)
      .option('--no-clip', 'keep the whole call')
      .option('--force', 'replace a fixture with this id');
  },
  run(flags) {
    const { id, title = id, out } = flags;
    checkId(id);
    const label = { ...labelFrom(flags), at: flags.onset };
    const { wav, call, verdict } = pinMoment(callFrom(flags), label, {
      preSec: flags.pre,
      postSec: flags.post,
      clip: flags.clip,
    });
    const file = toLabelFile({ id, title }, verdict.label);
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
