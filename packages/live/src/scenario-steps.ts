import { checkValue, TEXT } from '@hotato/base';
import { listVariations, loadScenario, type Scenario, type Variation } from '@hotato/conversation';
import { pathOf } from '@hotato/core';
import { createChance } from '@hotato/corpus';
import type { Clip, Step } from './script/steps.js';

const BACKCHANNEL_STREAM = 3;

/**
 * The steps of a scenario's first run, such as the lines that `modelCaller` saved.
 * @example
 * const call = await callAgent(agent, { script: loadScript('refund.scenario.yaml') });
 */
export function loadScript(path: string | URL): Step[] {
  const file = pathOf(path);
  checkValue('The argument of loadScript()', file, { ...TEXT, wanted: 'the path of a scenario file' });
  const scenario = loadScenario(file as string);
  return toSteps(scenario, listVariations(scenario)[0] as Variation);
}

/** A trigger is a name, and not the agent's words. It stands for the line that names it, or else for the next free reply. */
export function toSteps({ caller }: Scenario, { lines, seed, behavior }: Variation): Step[] {
  const { interruptions = [], backchannels } = { ...caller.behavior, ...(typeof behavior === 'object' && behavior) };
  const chance = createChance(seed, BACKCHANNEL_STREAM);
  const cutIn = (clip: Clip, offsetMs = 1000): Step => ({ kind: 'interrupt', clip, after: offsetMs / 1000 });
  const triggered = lines.map(({ after, when_agent_asks }) =>
    interruptions.find(({ trigger }) => trigger === after || trigger === when_agent_asks),
  );
  const others = interruptions.filter((each) => !triggered.includes(each));
  const steps = lines.flatMap(({ say: text }, index): Step[] => {
    const own = triggered[index];
    const line: Step = own ? cutIn({ text }, own.offset_ms) : { kind: 'say', clip: { text } };
    if (triggered[index + 1]) return [line];
    const other = others.shift();
    if (other) return [line, cutIn('wait-hold-on', other.offset_ms)];
    const hums = chance() < (backchannels?.probability ?? 0);
    return hums ? [line, { kind: 'backchannel', clip: 'mhm', after: 1, isOptional: true }] : [line];
  });
  return [...steps, ...others.map(({ offset_ms }) => cutIn('wait-hold-on', offset_ms))];
}
