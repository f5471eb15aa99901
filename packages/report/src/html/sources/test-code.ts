import { inspect } from 'node:util';
import { seconds } from '@hotato/base';
import { findTestStyle } from '@hotato/base/project';
import type { EvidenceSources } from '@hotato/conversation';
import {
  type AudioSource,
  DEFAULT_THRESHOLDS,
  type Incident,
  type Label,
  pathOf,
  type Stack,
  type Thresholds,
} from '@hotato/core';
import type { Snippet } from '../page.js';

const RUNNERS = {
  vitest: { title: 'For Vitest', module: 'vitest' },
  jest: { title: 'For Jest', module: '@jest/globals' },
};
/** Recognition takes longer than a runner allows a test. */
const TRANSCRIBING_TIMEOUT = '120_000';
const TEST_NAMES = { yield: 'stops for the caller', hold: 'talks through the sound', respond: 'answers in turn' };

/** A value as source code. Fields that are not set are left out. */
function literal(value: unknown): string {
  const plain: unknown = JSON.parse(JSON.stringify(value));
  return inspect(plain, { breakLength: Infinity, compact: true, maxStringLength: null });
}

const writeArguments = (...values: readonly unknown[]): string =>
  values
    .map(literal)
    .filter((text) => text !== '{}')
    .join(', ');

/** A whole test file, for the runner of the user's project. */
function writeTestFile(imports: string, name: string, lines: readonly string[], condition = ''): Snippet {
  const { runner, canImport } = findTestStyle();
  const { title, module } = RUNNERS[runner];
  const load = (names: string, from: string): string =>
    canImport ? `import { ${names} } from '${from}';` : `const { ${names} } = require('${from}');`;
  const transcribes = imports.includes('transcribe');
  const code = [
    canImport ? `import 'hotato/${runner}';` : `require('hotato/${runner}');`,
    load(imports, 'hotato'),
    load('expect, test', module),
    '',
    `test(${literal(name)}, ${transcribes ? 'async ' : ''}() => {`,
    ...lines.map((line) => `  ${line}`),
    transcribes ? `}, ${TRANSCRIBING_TIMEOUT});` : '});',
  ];
  return { title: `${title}${condition}`, language: 'ts', code: code.join('\n') };
}

/** The line that loads the call as it was read. Undefined for audio that is in no file. */
export function writeLoadCall(
  { sides, thresholds }: AudioSource,
  stack: Stack,
  evidence: EvidenceSources = {},
): string | undefined {
  const [caller, agent] = [pathOf(sides.caller.input), pathOf(sides.agent.input)];
  if (caller === undefined || agent === undefined) return undefined;
  const isShared = caller === agent;
  const hasUsualChannels = sides.caller.channel === 0 && sides.agent.channel === (isShared ? 1 : 0);
  const changed = Object.entries(thresholds).filter(
    ([name, value]) => value !== DEFAULT_THRESHOLDS[name as keyof Thresholds],
  );
  const options = {
    ...(!hasUsualChannels && { callerChannel: sides.caller.channel, agentChannel: sides.agent.channel }),
    ...(stack !== 'generic' && { stack }),
    ...(changed.length > 0 && { thresholds: Object.fromEntries(changed) }),
    ...evidence,
  };
  return `const call = loadCall(${writeArguments(isShared ? caller : { caller, agent }, options)});`;
}

export function writeLabelTest(loading: string, label: Label, condition?: string): Snippet {
  const { expect, at, within, yieldFirst, quietWithin } = label;
  const maxTalkOver = label.maxTalkOver ?? undefined;
  const name = `${TEST_NAMES[expect]}${at === undefined ? '' : ` at ${seconds(at)}`}`;
  // No matcher takes a bound on starting early.
  if (expect === 'respond' && (maxTalkOver !== undefined || yieldFirst || quietWithin !== undefined)) {
    const scoring = `const score = scoreCall(call, ${literal({ expect, at, within, maxTalkOver, yieldFirst, quietWithin })});`;
    return writeTestFile(
      'loadCall, scoreCall',
      name,
      [loading, scoring, "expect(score.status).toBe('pass');"],
      condition,
    );
  }
  const matcher = {
    yield: () => `toYield(${writeArguments({ at, within, maxTalkOver })})`,
    hold: () => `toHoldThrough(${writeArguments({ at })})`,
    respond: () => `toRespondWithin(${writeArguments(within, { at })})`,
  }[expect]();
  return writeTestFile('loadCall', name, [loading, `expect(call).${matcher};`], condition);
}

/** A test that fails as the incident does. Where the sound is open to doubt, one for each label. */
export function writeIncidentTests(
  loading: string,
  { kind, failed, otherwise }: Incident,
  mustTranscribe: boolean,
): Snippet[] {
  if (!failed) {
    const [imports, subject] = mustTranscribe
      ? ['loadCall, transcribe', 'await transcribe(call)']
      : ['loadCall', 'call'];
    const assertion = `expect(${subject}).toHaveNoIncidents(${literal({ kinds: [kind] })});`;
    return [writeTestFile(imports, `has no ${kind}`, [loading, assertion])];
  }
  const label = kind === 'talk-over' ? failed.label : { ...failed.label, maxTalkOver: null };
  if (!otherwise) return [writeLabelTest(loading, label)];
  return [label, { expect: otherwise, at: label.at }].map((each) =>
    writeLabelTest(loading, each, `, if it was "${each.expect === 'hold' ? 'mhm' : 'stop'}"`),
  );
}

export function writeContractTest(id: string, folder: string, options: object): Snippet {
  const loading = `const [contract] = loadFixtures(${writeArguments(folder, options)});`;
  return writeTestFile('loadFixtures', id, [loading, 'expect(contract).toMatchLabel();']);
}

/** The files of a call, as `loadCall` names them. */
export interface EvidenceFiles extends EvidenceSources {
  readonly audio?: string;
}

export function writeConversationTest(id: string, path: string, { audio, ...parts }: EvidenceFiles): Snippet {
  const loading = `const call = loadCall(${audio === undefined ? literal(parts) : writeArguments(audio, parts)});`;
  return writeTestFile('loadCall', id, [loading, `expect(call).toPassConversationTest(${literal(path)});`]);
}
