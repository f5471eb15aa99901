import { dirname } from 'node:path';
import { isRecord, readData } from '@hotato/base';
import { parseAssertionFile } from '../assertions/file.js';
import { coerceToText } from '../evidence/coerce.js';
import { loadScenario, parseScenario } from '../scenarios/scenario.js';
import { listVariations } from '../scenarios/variations.js';
import { parseSuite } from './suite.js';
import { type PreparedTest, parseTest } from './test-file.js';

export type FileKind = 'conversation test' | 'suite' | 'scenario' | 'assertion file';

/**
 * Reads a file and all that it names, as a run would. With `skipOthers`, a file that claims to be none of these kinds
 * gives undefined.
 */
export function validateFile(path: string, { skipOthers = false } = {}): FileKind | undefined {
  const document = readData(path);
  const { kind, assertions } = isRecord(document.value) ? document.value : ({} as Record<string, unknown>);
  if (kind === 'hotato.scenario') {
    listVariations(parseScenario(document));
    return 'scenario';
  }
  if (kind === 'hotato.suite') {
    parseSuite(document, path).tests.forEach(validateItsScenario);
    return 'suite';
  }
  if (kind === undefined && Array.isArray(assertions)) {
    parseAssertionFile(document, dirname(path));
    return 'assertion file';
  }
  const isClaimed = assertions !== undefined || /^hotato.(conversation.t|s)/.test(coerceToText(kind));
  if (skipOthers && !isClaimed) return undefined;
  validateItsScenario(parseTest(document, path));
  return 'conversation test';
}

function validateItsScenario({ scenarioPath, repetitions }: PreparedTest): void {
  if (scenarioPath) listVariations(loadScenario(scenarioPath), repetitions);
}
