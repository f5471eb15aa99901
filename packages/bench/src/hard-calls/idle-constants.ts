import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readJson } from '@hotato/base';
import { type Expectation, TUNING } from '@hotato/core';
import { listWavFiles } from '../calls.js';
import { buildSpecimens, describeSpecimen, type Specimen } from './snapshot.js';
import { loadVoices } from './voices.js';

const FACTORS = [0.5, 2];

/** The recordings that have an onset in a `cases.json`, and the whole calls. */
function readSpecimens(data: string): Specimen[] {
  const labelled = ['recorded', 'assembled', 'audio-traps'].flatMap((set) => {
    const cases = readJson(join(data, set, 'cases.json')).value as { args: string[]; exit: number[] }[];
    return cases.flatMap(({ args, exit }) => {
      const after = (flag: string): string | undefined =>
        args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined;
      const [file, onset, expect = 'yield'] = [after('--stereo'), after('--onset'), after('--expect')];
      const label = { expect: expect as Expectation, at: Number(onset) };
      return file?.endsWith('.wav') && onset && !exit.includes(2) ? { name: join(data, set, file), label } : [];
    });
  });
  const whole = listWavFiles(join(data, 'bank-calls')).map((name) => ({
    name,
    label: { expect: 'respond' } as const,
  }));
  return [...labelled, ...whole].map((each) => ({ ...each, wav: readFileSync(each.name) }));
}

/** The constants that can be halved and doubled with no change to any span, verdict or incident. */
export function idleConstants(data: string | undefined): string {
  const specimens = [...buildSpecimens(loadVoices(data)), ...(data ? readSpecimens(data) : [])];
  const before = new Map(specimens.map((specimen) => [specimen, describeSpecimen(specimen)]));
  function changesAnything(): boolean {
    const index = specimens.findIndex((specimen) => describeSpecimen(specimen) !== before.get(specimen));
    // A call that one constant moves is likely to be moved by the next.
    if (index > 0) specimens.unshift(...(specimens.splice(index, 1) as Specimen[]));
    return index >= 0;
  }
  const constants = Object.entries<Record<string, number>>({ ...TUNING }).flatMap(([table, values]) =>
    Object.keys(values).map((key) => ({ name: `${table}.${key}`, values, key })),
  );
  const idle = constants.filter(({ values, key }) => {
    const value = values[key] as number;
    const decides = FACTORS.some((factor) => {
      values[key] = Number.isInteger(value) ? Math.round(value * factor) : value * factor;
      return changesAnything();
    });
    values[key] = value;
    return !decides;
  });
  const names = idle.map(({ name }) => name).join(', ');
  return `${idle.length} of ${constants.length} constants decide nothing in ${specimens.length} calls: ${names || 'none'}.`;
}
