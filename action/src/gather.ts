import { existsSync } from 'node:fs';
import { parseYaml, readData } from '@hotato/base';
import { withTrustedKeys } from '@hotato/contracts';
import { type Finding, mergeFindings, requireTier, TIERS } from '@hotato/findings';
import { type Base, parseTolerances, type Rules } from '@hotato/findings/compare';
import { runChecks, type Source } from '@hotato/run';
import { findBase } from './base/index.js';
import type { Faults } from './errors.js';
import { readChoiceInput, readInput, refuseEmpty } from './inputs.js';
import { withNamedAgent } from './live.js';
import { log } from './log.js';
import { readResultsInput } from './results.js';
import { chooseSources, type SourceInput, withoutMissingRoots } from './sources.js';
import { installSpeechIfAsked } from './speech.js';
import { fetchTrustedKeys, warnOfUnsignedTerms } from './trusted-keys.js';

export interface Gathered {
  readonly findings: readonly Finding[];
  readonly base?: Base;
  readonly rules?: Rules;
}

/** Whatever can be checked. It never throws, but adds to `faults`. */
export async function gather(faults: Faults, testedRun?: number): Promise<Gathered> {
  const rules = faults.attempt(readRules);
  await faults.attemptAsync(installSpeechIfAsked);
  const heads = new Map<SourceInput, readonly Finding[]>();
  const sources = new Map<SourceInput, Source>();
  for (const input of faults.attempt(chooseSources) ?? []) {
    const { toSource } = input;
    heads.set(input, toSource ? [] : (faults.attempt(() => readResultsInput(faults, testedRun)) ?? []));
    if (toSource) faults.attempt(() => sources.set(input, withoutMissingRoots(toSource(), faults)));
  }
  // Without the keys that were asked for, nothing is checked, so that nothing can pass.
  const keys = sources.size > 0 ? await faults.attemptAsync(() => fetchTrustedKeys(faults)) : undefined;
  if (keys !== undefined)
    for (const [input, findings] of await withTrustedKeys(keys, () => checkSources(sources, faults)))
      heads.set(input, findings);
  if (keys) warnOfUnsignedTerms([...heads.values()].flat());

  // What the base holds is merged already, and is only there to be compared with.
  const base = await faults.attemptAsync(() => withTrustedKeys(null, () => findBase(heads)));
  if (base?.gap) log(`No base to compare with. ${base.gap}`);
  return { findings: requireTier(mergeFindings([...heads.values()].flat()), rules?.minEvidence), base, rules };
}

/** Nothing, if the agent could not be reached or its server died: the calls to a dying agent give no verdict. */
async function checkSources(
  sources: ReadonlyMap<SourceInput, Source>,
  faults: Faults,
): Promise<ReadonlyMap<SourceInput, readonly Finding[]>> {
  const found = new Map<SourceInput, readonly Finding[]>();
  const report = await faults.attemptAsync(() =>
    withNamedAgent(async (live) => {
      const errors: string[] = [];
      for (const [input, source] of sources) {
        const checked = await faults.attemptAsync(() => runChecks([source], { live, keepGoing: true }));
        const findings = checked?.findings ?? [];
        errors.push(...(checked?.errors ?? []));
        found.set(input, source.kind === 'tests' ? findings.map(nameAgent) : findings);
      }
      return { findings: [...found.values()].flat(), errors };
    }),
  );
  for (const error of report?.errors ?? []) faults.messages.add(error);
  return report ? found : new Map();
}

function nameAgent(finding: Finding): Finding {
  const [agent, { subject }] = [readInput('agent'), finding];
  return agent ? { ...finding, subject: { ...subject, title: `${subject.title} on ${agent}` } } : finding;
}

function readRules(): Rules {
  refuseEmpty('tolerances', 'no slowdown would fail this step');
  refuseEmpty('min-evidence', 'any evidence would pass');
  const tolerances = readInput('tolerances');
  const isWrittenOut = tolerances?.includes(':') && !existsSync(tolerances);
  return {
    failOn: readChoiceInput('fail-on', ['failure', 'new-failure']),
    failOnLoosened: readChoiceInput('fail-on-loosened', ['false', 'true']) === 'true',
    minEvidence: readChoiceInput('min-evidence', TIERS),
    tolerances: tolerances
      ? parseTolerances(isWrittenOut ? parseYaml(tolerances, '"tolerances"') : readData(tolerances))
      : [],
  };
}
