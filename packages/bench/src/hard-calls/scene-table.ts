import { loadCall, scoreCall } from '@hotato/api';
import { examineCall } from '@hotato/core';
import { SCENES } from './scenes.js';
import { loadVoices, type Voices } from './voices.js';
import { buildWholeCall, type HardCall } from './whole-call.js';

const SEEDS = Array.from({ length: 40 }, (_, seed) => seed);

/** What hotato makes of one take of a scene, in the scene's own terms. */
export function examineScene(scene: HardCall, voices: Voices, seed: number): Pick<HardCall, 'incidents' | 'status'> {
  const { wav, label } = buildWholeCall(scene, voices, seed);
  const call = loadCall(wav);
  return {
    incidents: examineCall(call).incidents.map(({ severity, kind }) => `${severity} ${kind}` as const),
    status: scoreCall(call, label).status,
  };
}

/** A Markdown table of how often each scene is read rightly. `data` holds real calls in `bank-calls/`. */
export function wholeCallTable(data: string | undefined): string {
  const voices = loadVoices(data);
  const toKinds = ({ incidents }: Pick<HardCall, 'incidents'>): string[] =>
    incidents.map((each) => each.split(' ')[1] as string);
  const rows = SCENES.map((scene) => {
    const found = SEEDS.map((seed) => examineScene(scene, voices, seed));
    const kinds = toKinds(scene);
    return [
      scene.name,
      kinds.length === 0 ? '' : found.filter((take) => kinds.every((kind) => toKinds(take).includes(kind))).length,
      found.filter((take) => toKinds(take).some((kind) => !kinds.includes(kind))).length,
      found.filter(({ status }) => status === scene.status).length,
      found.filter(({ status }) => status === 'pass' && scene.status !== 'pass').length,
    ];
  });
  return [
    '| Scene | Its incident found | Another found | Right verdicts | False passes |',
    '| --- | --- | --- | --- | --- |',
    ...rows.map((cells) => `| ${cells.join(' | ')} |`),
  ].join('\n');
}
