import { existsSync } from 'node:fs';
import { parseYaml, readData } from '@hotato/base';
import { type Finding, mergeFindings } from '@hotato/findings';
import { type Base, parseTolerances, type Rules } from '@hotato/findings/compare';
import { type RunOptions, runChecks } from '@hotato/run';
import { findBase } from './base/index.js';
import type { Faults } from './errors.js';
import { choiceOf, refuseEmpty, textOf } from './inputs.js';
import { reachAgent } from './live.js';
import { log } from './log.js';
import { readResultsInput } from './results.js';
import { chooseSources, type SourceInput, withoutMissingRoots } from './sources.js';

export interface Gathered {
  readonly findings: readonly Finding[];
  readonly base?: Base;
  readonly rules?: Rules;
}

/** Whatever can be checked. It never throws, but adds to `faults`. */
export async function gather(faults: Faults): Promise<Gathered> {
  const rules = faults.attempt(readRules);
  const heads = new Map<SourceInput, readonly Finding[]>();
  let agent: Promise<RunOptions['live']> | undefined;
  const check = async ({ toSource }: SourceInput): Promise<readonly Finding[]> => {
    if (!toSource) return readResultsInput(faults);
    const source = withoutMissingRoots(toSource(), faults);
    agent ??= reachAgent();
    const { findings, errors } = await runChecks([source], { live: await agent, keepGoing: true });
    for (const error of errors) faults.messages.add(error);
    return source.kind === 'tests' ? findings.map(nameAgent) : findings;
  };
  for (const each of faults.attempt(chooseSources) ?? [])
    heads.set(each, (await faults.attemptAsync(() => check(each))) ?? []);

  const base = await faults.attemptAsync(() => findBase(heads));
  if (base?.gap) log(`No base to compare with. ${base.gap}`);
  return { findings: mergeFindings([...heads.values()].flat()), base, rules };
}

function nameAgent(finding: Finding): Finding {
  const [agent, { subject }] = [textOf('agent'), finding];
  return agent ? { ...finding, subject: { ...subject, title: `${subject.title} on ${agent}` } } : finding;
}

function readRules(): Rules {
  refuseEmpty('tolerances', 'no slowdown would fail this step');
  const tolerances = textOf('tolerances');
  const isWrittenOut = tolerances?.includes(':') && !existsSync(tolerances);
  return {
    failOn: choiceOf('fail-on', ['failure', 'new-failure']),
    failOnLoosened: choiceOf('fail-on-loosened', ['false', 'true']) === 'true',
    tolerances: tolerances
      ? parseTolerances(isWrittenOut ? parseYaml(tolerances, '"tolerances"') : readData(tolerances))
      : [],
  };
}
