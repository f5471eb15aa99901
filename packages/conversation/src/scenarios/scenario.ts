import { type Document, readData } from '@hotato/base';
import type { Row, Snapshots } from '@hotato/core';
import type { Source } from '../assertions/check.js';
import { validateTestFile } from '../assertions/file.js';
import { sourceOf } from '../assertions/source.js';
import { validateScenario } from '../generated/validators.js';

export interface Line {
  readonly say: string;
  readonly when_agent_asks?: string;
  readonly after?: string;
}

export interface Behavior {
  readonly speaking_rate?: number;
  readonly interruptions?: readonly { readonly trigger: string; readonly offset_ms?: number }[];
  readonly backchannels?: { readonly probability?: number };
}

export interface MockTool {
  readonly name: string;
  readonly arguments?: Row;
  readonly result?: unknown;
  readonly error?: unknown;
  readonly latency_ms?: number;
  readonly at_ms?: number;
}

export interface AgentMock {
  readonly tools?: readonly MockTool[];
  readonly handoff?: { readonly to: string; readonly at_ms?: number };
  readonly termination?: { readonly reason?: string; readonly by?: string; readonly at_ms?: number };
  readonly state?: Readonly<Record<string, Snapshots>>;
}

export interface Branches {
  readonly root: string;
  readonly nodes: Readonly<
    Record<string, { readonly say: string | readonly string[]; readonly next?: readonly string[] }>
  >;
}

/** schema/scenario.schema.json, and where it was written. */
export interface Scenario {
  readonly id: string;
  readonly caller: { readonly script: readonly Line[]; readonly behavior?: Behavior };
  readonly environment?: Row;
  readonly variation_matrix?: {
    readonly locale?: readonly string[];
    readonly speaking_rate?: readonly number[];
    readonly noise?: readonly string[];
    readonly behavior?: readonly (string | Behavior)[];
    readonly repetitions?: number;
  };
  readonly variables?: Readonly<Record<string, readonly (string | number | boolean)[]>>;
  readonly branches?: Branches;
  readonly seed?: number;
  readonly agent_mock?: AgentMock;
  readonly source: Source;
}

export const loadScenario = (path: string): Scenario => parseScenario(readData(path));

export function parseScenario(document: Document): Scenario {
  const written = validateTestFile<Omit<Scenario, 'source'>>(document, validateScenario, 'hotato.scenario');
  return { ...written, source: sourceOf(document, [], '.') };
}
