import { TUNING } from '@hotato/core';
import { buildSpecimens, describeSpecimen, type Specimen } from './snapshot.js';
import { loadVoices } from './voices.js';

const SEEDS = [0, 1, 2, 3];
const FACTORS = [0.5, 2];

/** The constants that can be halved and doubled with no change to any span, verdict or incident. */
export function idleConstants(data: string | undefined): string {
  const specimens = buildSpecimens(loadVoices(data), SEEDS);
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
