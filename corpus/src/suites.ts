import { exists, HotatoError, packageFile, quoteRefused, suggest } from '@hotato/base';
import {
  createCall,
  createFixture,
  DEFAULT_THRESHOLDS,
  extractLabel,
  type Fixture,
  foldersIn,
  loadRecording,
  readFixtures,
  type ScoringSettings,
} from '@hotato/core';
import { CLASSES, toRoute } from './classes/index.js';
import { renderCall } from './render.js';
import { type CorpusScenario, SCENARIOS } from './scenarios.js';
import {
  FALSE_STOP_SEC,
  type Hesitation,
  SLOW_STOP_SEC,
  type StagedCall,
  type Staging,
  stageCutIn,
  stageHesitation,
} from './stage.js';

const TIERS: Readonly<Record<string, readonly Staging[]>> = {
  'barge-in': [{ name: '', onsetSec: 2 }],
  silver: [
    { name: 'early', onsetSec: 1.2 },
    { name: 'middle', onsetSec: 1.9 },
    { name: 'late', onsetSec: 2.6 },
  ],
  gold: [
    { name: 'hiss-20db', onsetSec: 1.5, line: { hissDb: -20 } },
    { name: 'hiss-10db', onsetSec: 2.1, line: { hissDb: -10 } },
    { name: 'hum', onsetSec: 1.7, line: { humDb: -10 } },
    { name: 'mulaw', onsetSec: 2.3, line: { telephone: true, hissDb: -30 } },
    { name: 'echo-15db', onsetSec: 1.8, line: { echo: { db: -15, delaySec: 0.345 } } },
    { name: 'quiet-40db', onsetSec: 2.4, line: { gainDb: -40 } },
  ],
};

const GOOD_SUITES = [...Object.keys(TIERS), ...Object.keys(CLASSES)];
export const SUITE_NAMES: readonly string[] = GOOD_SUITES.flatMap((name) => [name, `${name}-defects`]);
const BATTERY = 'barge-in';
const HESITATION: Hesitation = {
  id: 'mid-turn-pause',
  title: 'The caller pauses in the middle of a phone number',
  before: ['phone-start'],
  after: 'phone-end',
  pauseSec: 0.6,
  answerAfterSec: 0.9,
  cutIn: { clip: 'agent-order', afterSec: 0.4 },
};

/** For help and messages. */
export const SUITE_LIST = `${GOOD_SUITES.slice(0, -1).join(', ')} or ${GOOD_SUITES.at(-1)}, each also with -defects`;

const withoutDefects = (name: string): string => name.replace(/-defects$/, '');

export function buildSuite(name: string): StagedCall[] {
  if (!SUITE_NAMES.includes(name)) {
    const meant = suggest(name, SUITE_NAMES, '');
    throw new HotatoError(
      'unknown_suite',
      `There is no suite ${quoteRefused(name, SUITE_NAMES)}. ${meant && `${meant} `}Use ${SUITE_LIST}.`,
    );
  }
  const good = withoutDefects(name);
  return CLASSES[good]?.(good !== name) ?? stageTier(good, good !== name);
}

function stageTier(tier: string, isBad: boolean): StagedCall[] {
  const cutIns = (TIERS[tier] as Staging[]).flatMap((variant) =>
    SCENARIOS.filter((scenario) => isAudible(scenario, variant)).map((scenario) =>
      stageCutIn(scenario, variant, isBad ? chooseBadStop(scenario) : scenario.stopAfterSec),
    ),
  );
  return tier === BATTERY ? [...cutIns, stageHesitation(HESITATION, isBad)] : cutIns;
}

/** An echo that is quieter than the hiss leaves nothing to hold through. */
function isAudible({ line: own }: CorpusScenario, { line }: Staging): boolean {
  return (own?.echo?.db ?? 0) > (line?.hissDb ?? -Infinity);
}

/** A bad agent stops for a hold, and for a yield is by turns deaf or slow. */
function chooseBadStop(scenario: CorpusScenario): number | undefined {
  if (scenario.expect === 'hold') return FALSE_STOP_SEC;
  return SCENARIOS.indexOf(scenario) % 2 === 0 ? undefined : SLOW_STOP_SEC;
}

/** The build writes the battery as files. The other suites are rendered when they are scored, as it is in the Action, which has no build. */
export function bundledSuite(name: string, settings: ScoringSettings): Fixture[] {
  const files = packageFile('corpus', BATTERY);
  if (name === BATTERY && exists(files)) return readFixtures(foldersIn(files), settings);
  return buildSuite(name).map((call) => {
    const { label, script, thresholds } = call;
    const route = withoutDefects(name) in CLASSES && { route: toRoute(call) };
    return createFixture(
      { id: label.id, title: label.title ?? label.id, tags: [], label: extractLabel(label), ...route },
      () =>
        createCall({
          name: label.id,
          stack: settings.stack ?? 'generic',
          recording: loadRecording(renderCall(script), {
            thresholds: { ...DEFAULT_THRESHOLDS, ...settings.thresholds, ...thresholds },
            isStored: true,
          }),
        }),
    );
  });
}
