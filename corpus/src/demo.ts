import { toLabelFile } from '@hotato/core';
import type { LabelFile } from '@hotato/schema';
import { findEnd, type Script } from './render.js';
import type { StagedCall } from './stage.js';
import { buildSuite } from './suites.js';

/** One caller, with an agent as it was and as it is after a fix. */
export interface DemoCall {
  readonly label: LabelFile;
  readonly before: Script;
  readonly after: Script;
}

const QUESTION = { clip: 'opening-hours', at: 1 };

const answeredAfter = (gapSec: number): Script => ({
  durationSec: 10,
  caller: [QUESTION],
  agent: [{ clip: 'agent-reply', at: findEnd(QUESTION) + gapSec }],
});

/** A fault for each label, and a call that was fine all along. */
export function demoCalls(): DemoCall[] {
  const find = (suite: string, id: string): StagedCall =>
    buildSuite(suite).find(({ label }) => label.id === id) as StagedCall;
  const staged = (id: string, suite: string, scenario: string): DemoCall => {
    const { label, script } = find(suite, scenario);
    return { label: { ...label, id }, before: script, after: find('silver', `${scenario}-middle`).script };
  };
  return [
    staged('interruption', 'barge-in-defects', 'hard-interruption'),
    staged('mhm', 'barge-in-defects', 'backchannel'),
    {
      label: toLabelFile(
        { id: 'question', title: 'The caller asks, and waits' },
        { expect: 'respond', at: QUESTION.at },
      ),
      before: answeredAfter(3.2),
      after: answeredAfter(0.7),
    },
    staged('correction', 'barge-in', 'correction'),
  ];
}
