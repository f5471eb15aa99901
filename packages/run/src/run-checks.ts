import { HotatoError } from '@hotato/base';
import type { Finding, Report } from '@hotato/findings';
import type { ConversationSettings, ReplaySettings } from '@hotato/live';
import { type CallSource, checkCall } from './sources/call.js';
import { type ContractsSource, checkContracts } from './sources/contracts.js';
import { type AssertionsSource, checkAssertions, checkTests, type TestsSource } from './sources/conversation.js';
import { checkFixtures, type FixturesSource } from './sources/fixtures.js';
import { checkRecordings, type RecordingsSource } from './sources/recordings.js';

/** How the agent is called. */
export interface LiveSettings extends ReplaySettings, ConversationSettings {}

/** What a source of checks may use. */
export interface CheckContext {
  /** With it, fixtures and contracts are replayed to this agent, and scenarios are played to it. */
  readonly live?: LiveSettings;
  /** Gives undefined for work whose bad input has been listed in the report. */
  attempt<T>(work: () => T): T | undefined;
}

/** Something to check. */
export type Source = CallSource | FixturesSource | ContractsSource | TestsSource | AssertionsSource | RecordingsSource;

export interface RunOptions extends Pick<CheckContext, 'live'> {
  /** Lets what can be checked be checked, and lists bad input in the report. Otherwise the first is thrown. */
  readonly keepGoing?: boolean;
}

/** The gate, the command line, the Action and the MCP server all get their findings here. */
export async function runChecks(
  sources: readonly Source[],
  { live, keepGoing }: RunOptions = {},
): Promise<Required<Pick<Report, 'findings' | 'errors'>>> {
  const errors = new Set<string>();
  const list = (error: unknown): undefined => {
    if (!keepGoing || !(error instanceof HotatoError)) throw error;
    errors.add(error.message);
  };
  const attempt = <T>(work: () => T): T | undefined => {
    try {
      return work();
    } catch (error) {
      return list(error);
    }
  };
  const found: (readonly Finding[])[] = [];
  for (const source of sources) found.push((await check(source, { live, attempt }).catch(list)) ?? []);
  return { findings: found.flat(), errors: [...errors] };
}

async function check(source: Source, context: CheckContext): Promise<readonly Finding[]> {
  switch (source.kind) {
    case 'call':
      return [checkCall(source)];
    case 'recordings':
      return checkRecordings(source);
    case 'fixtures':
      return checkFixtures(source, context);
    case 'contracts':
      return checkContracts(source, context);
    case 'tests':
      return checkTests(source, context);
    case 'assertions':
      return checkAssertions(source);
  }
}
