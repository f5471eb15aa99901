import { type Document, readData } from '@hotato/base';
import type { ScenarioFile } from '@hotato/schema';
import type { Source } from '../assertions/check.js';
import { validateTestFile } from '../assertions/file.js';
import { sourceOf } from '../assertions/source.js';
import { validateScenario } from '../generated/validators.js';

/** A scenario, and where it was written. */
export interface Scenario extends ScenarioFile {
  readonly source: Source;
}

export const loadScenario = (path: string): Scenario => parseScenario(readData(path));

export function parseScenario(document: Document): Scenario {
  const written = validateTestFile(document, validateScenario, 'hotato.scenario');
  return { ...written, source: sourceOf(document, [], '.') };
}
