import type { ConversationSettings, ReplaySettings } from '@hotato/live';

/** How the agent is called. */
export interface LiveSettings extends ReplaySettings, ConversationSettings {}

/** What a source of checks may use. */
export interface Context {
  /** With it, fixtures and contracts are replayed to this agent, and scenarios are played to it. */
  readonly live?: LiveSettings;
  /** Gives undefined for work whose bad input has been listed in the report. */
  attempt<T>(work: () => T): T | undefined;
}
