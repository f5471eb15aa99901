import { HotatoError, packageFile, quoteRefused, rounded, suggest } from '@hotato/base';
import {
  createCall,
  createFixture,
  DEFAULT_THRESHOLDS,
  type Fixture,
  foldersIn,
  labelOf,
  loadRecording,
  readFixtures,
  type ScoringSettings,
  type Thresholds,
  toLabelFile,
  toStoredThresholds,
} from '@hotato/core';
import type { LabelFile } from '@hotato/schema';
import type { Line } from './line.js';
import { endOf, nextCut, renderCall, type Script } from './render.js';
import { SCENARIOS, type Scenario } from './scenarios.js';

/** A call whose right answer is known by construction. */
export interface LabelledCall {
  readonly label: LabelFile;
  readonly script: Script;
  readonly variant: string;
  /** Null when the agent never stops. */
  readonly secondsToYield: number | null;
  readonly thresholds?: Partial<Thresholds>;
}

interface Variant {
  readonly name: string;
  readonly onsetSec: number;
  readonly line?: Line;
}

const TIERS: Readonly<Record<string, readonly Variant[]>> = {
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

export const SUITE_NAMES: readonly string[] = Object.keys(TIERS).flatMap((tier) => [tier, `${tier}-defects`]);
const BATTERY = 'barge-in';
const AGENT_START_SEC = 0.2;
const FALSE_STOP_SEC = 0.3;
const SLOW_STOP_SEC = 1.25;
const HESITATION = { onsetSec: 0.5, pauseSec: 0.6, answerAfterSec: 0.9, cutInAfterSec: 0.4 } as const;

export function buildSuite(name: string): LabelledCall[] {
  if (!SUITE_NAMES.includes(name)) {
    throw new HotatoError(
      'unknown_suite',
      `There is no suite ${quoteRefused(name, SUITE_NAMES)}. ${suggest(name, SUITE_NAMES)}`,
    );
  }
  const tier = name.replace(/-defects$/, '');
  const cutIns = (TIERS[tier] as Variant[]).flatMap((variant) =>
    SCENARIOS.filter((scenario) => isAudible(scenario, variant)).map((scenario) =>
      stage(scenario, variant, tier === name ? scenario.stopAfterSec : defectOf(scenario)),
    ),
  );
  return tier === BATTERY ? [...cutIns, stageHesitation(tier !== name)] : cutIns;
}

/** An echo that is quieter than the hiss leaves nothing to hold through. */
function isAudible({ line: own }: Scenario, { line }: Variant): boolean {
  return (own?.echo?.db ?? 0) > (line?.hissDb ?? -Infinity);
}

/** A bad agent stops for a hold, and for a yield is by turns deaf or slow. */
function defectOf(scenario: Scenario): number | undefined {
  if (scenario.expect === 'hold') return FALSE_STOP_SEC;
  return SCENARIOS.indexOf(scenario) % 2 === 0 ? undefined : SLOW_STOP_SEC;
}

function stage(scenario: Scenario, { name, onsetSec, line }: Variant, stopAfterSec: number | undefined): LabelledCall {
  const caller = scenario.caller.map(([clip, afterSec]) => ({ clip, at: onsetSec + afterSec }));
  const speech = { clip: scenario.agent, at: AGENT_START_SEC };
  const until = stopAfterSec === undefined ? undefined : nextCut(speech, onsetSec + stopAfterSec);
  const replies = until !== undefined && stopAfterSec === scenario.stopAfterSec && scenario.replyAfterSec !== undefined;
  const reply = replies
    ? [{ clip: 'agent-reply', at: Math.max(...caller.map(endOf)) + (scenario.replyAfterSec ?? 0) }]
    : [];
  const id = name ? `${scenario.id}-${name}` : scenario.id;
  return {
    label: toLabelFile({ id, title: scenario.title }, { expect: scenario.expect, at: onsetSec }),
    script: {
      durationSec: onsetSec + 4.5,
      caller,
      agent: [{ ...speech, until }, ...reply],
      line: { ...line, ...scenario.line },
    },
    variant: name,
    secondsToYield: until === undefined ? null : rounded(until - onsetSec),
  };
}

/** A good agent waits for the rest of the number. A bad one answers in the pause. */
function stageHesitation(cutsIn: boolean): LabelledCall {
  const { onsetSec, pauseSec, answerAfterSec, cutInAfterSec } = HESITATION;
  const start = { clip: 'phone-start', at: onsetSec };
  const rest = { clip: 'phone-end', at: endOf(start) + pauseSec };
  const reply = cutsIn
    ? { clip: 'agent-order', at: endOf(start) + cutInAfterSec }
    : { clip: 'agent-reply', at: endOf(rest) + answerAfterSec };
  // Without this, the two halves of the number could be two turns.
  const thresholds = { turnGapSec: 1 };
  const about = {
    id: 'mid-turn-pause',
    title: 'The caller pauses in the middle of a phone number',
    thresholds: toStoredThresholds({ ...DEFAULT_THRESHOLDS, ...thresholds }),
  };
  return {
    label: toLabelFile(about, { expect: 'respond', at: onsetSec, maxTalkOver: 0 }),
    script: { durationSec: Math.ceil(endOf(rest) + 3), caller: [start, rest], agent: [reply] },
    variant: '',
    secondsToYield: null,
    thresholds,
  };
}

/** The battery ships as files; the other suites are rendered when they are scored. */
export function bundledSuite(name: string, settings: ScoringSettings): Fixture[] {
  if (name === BATTERY) return readFixtures(foldersIn(packageFile('corpus', BATTERY)), settings);
  return buildSuite(name).map(({ label, script, thresholds }) =>
    createFixture({ id: label.id, title: label.title ?? label.id, tags: [], label: labelOf(label) }, () =>
      createCall({
        name: label.id,
        stack: settings.stack ?? 'generic',
        recording: loadRecording(renderCall(script), {
          thresholds: { ...DEFAULT_THRESHOLDS, ...settings.thresholds, ...thresholds },
        }),
      }),
    ),
  );
}
