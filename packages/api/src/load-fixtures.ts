import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { checkOptions, checkValue, HotatoError, isRecord, OBJECT, type OptionRule, TEXT } from '@hotato/base';
import { contractFixture, findContracts, findTrustedKeys, readTrustedKeys, withTrustedKeys } from '@hotato/contracts';
import { type Fixture, foldersIn, holdsLabels, pathOf, readFixtures, resolveThresholds } from '@hotato/core';
import { bundledSuite } from '@hotato/corpus';
import { type CallOptions, PATH_OR_DATA, SCORING_RULES, type ScoringOptions } from './load-call.js';

/** How fixtures are read. `transcript` and `roles` are for the assertions of contracts. */
export interface FixtureOptions extends ScoringOptions, Pick<CallOptions, 'transcript' | 'roles'> {
  /** Where the recordings are. The default is the `audio` folder beside the labels' folder. */
  readonly audio?: string | URL;
  /** A folder of public keys, one of which must have signed each contract. The default is `HOTATO_TRUSTED_KEYS`. */
  readonly trustedKeys?: string | URL;
}

const FOLDER: OptionRule = {
  accepts: (value) => typeof value === 'string' || String(value).startsWith('file:'),
  wanted: 'the path of a folder',
};

/** A suite that ships with hotato, such as `{ suite: 'noise' }`. */
export interface BundledSuite {
  readonly suite: string;
}

const isBundled = (from: unknown): from is BundledSuite => isRecord(from) && 'suite' in from;

function loadBundled(from: BundledSuite, options: ScoringOptions): Fixture[] {
  checkValue('"suite" in loadFixtures()', from.suite, TEXT);
  checkOptions('the first argument of loadFixtures()', from, { suite: TEXT });
  checkOptions('loadFixtures() with a bundled suite', options, SCORING_RULES);
  return bundledSuite(from.suite, { stack: options.stack, thresholds: resolveThresholds(options.thresholds) });
}

/**
 * Reads the contracts at or under a folder, and the fixtures in its `scenarios/` and `audio/`, or in `scenarios/`
 * itself. It throws if there are none, so that an empty folder cannot pass. In place of a folder, it takes a bundled suite.
 * @example
 * test.each(loadFixtures('contracts'))('$id', (fixture) => expect(fixture).toMatchLabel());
 * @example
 * test.each(loadFixtures({ suite: 'noise' }))('$id', async (fixture) => {
 *   expect(await replay(fixture, agent)).toMatchLabel();
 * });
 */
export function loadFixtures(folder: string | URL | BundledSuite, options: FixtureOptions = {}): Fixture[] {
  if (isBundled(folder)) return loadBundled(folder, options);
  checkValue('The first argument of loadFixtures()', folder, FOLDER);
  checkOptions('loadFixtures()', options, {
    ...SCORING_RULES,
    audio: FOLDER,
    trustedKeys: FOLDER,
    transcript: PATH_OR_DATA,
    roles: OBJECT,
  });
  const settings = { stack: options.stack, thresholds: resolveThresholds(options.thresholds) };
  const root = pathOf(folder) as string;
  const keys = options.trustedKeys === undefined ? undefined : readTrustedKeys(pathOf(options.trustedKeys) as string);
  const contracts = withTrustedKeys(keys ?? findTrustedKeys(), () =>
    findContracts(root).map((each) => contractFixture(each, { ...options, ...settings })),
  );
  const inside = foldersIn(root);
  const isParent = existsSync(inside.scenarios);
  if (contracts.length > 0 && !isParent && !holdsLabels(root)) return contracts;
  if (keys)
    throw new HotatoError(
      'mode_conflict',
      `${root} must hold contracts and no plain fixtures, since trusted keys are given and a fixture has no signature. Name a folder of contracts.`,
    );

  const { scenarios, audio } = isParent ? inside : { scenarios: root, audio: join(root, '..', 'audio') };
  const folders = { scenarios, audio: (options.audio && pathOf(options.audio)) ?? audio };
  return [...contracts, ...readFixtures(folders, settings)];
}
