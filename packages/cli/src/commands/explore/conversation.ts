import { HotatoError, portablePath } from '@hotato/base';
import { listVariations, loadScenario, loadTest, type Variation, validateFile } from '@hotato/conversation';
import { readClipWords } from '@hotato/corpus';
import { type ConversationSettings, findLanguage, type Step, say } from '@hotato/live';

/** What the caller says, and where that came from. */
export interface ExploredScript {
  /** It names the check, so it is the same from run to run. */
  readonly id: string;
  readonly script: readonly Step[];
  readonly file?: string;
  readonly scenarioPath?: string;
  readonly note?: string;
  findLanguage?(speech: ConversationSettings['speech']): string | undefined;
}

/** Clips from the voice bank, so that a first run needs no speech engine. */
const STOCK_LINES = ['opening-hours', 'just-thursday'];

export function readConversation(file: string | undefined, lines: readonly string[] | undefined): ExploredScript {
  if (file !== undefined && lines)
    throw new HotatoError('mode_conflict', "Give the caller's turns either in a file or with --say, not both.");
  if (lines?.some((line) => line.trim() === ''))
    throw new HotatoError('usage_error', '--say is empty. Give it what the caller says.');
  if (lines) return { id: 'conversation', script: lines.map((line) => say(line)) };
  if (file !== undefined) return readFile(file);
  const said = STOCK_LINES.map((clip) => `"${readClipWords(clip)}"`).join(' and ');
  return {
    id: 'conversation',
    script: STOCK_LINES.map((clip) => say(clip)),
    note: `No conversation was given, so the caller said ${said}. To reach your agent's own turns, name a scenario file, or give each of the caller's turns with --say.`,
  };
}

/** The lines of a scenario's first run. Its own interruptions are left out, since the search makes those. */
function readFile(file: string): ExploredScript {
  const scenarioPath = findScenario(file);
  const scenario = loadScenario(scenarioPath);
  const [first, second] = listVariations(scenario) as [Variation, ...Variation[]];
  return {
    id: scenario.id,
    script: first.lines.map((line) => say({ text: line.say })),
    file: portablePath(file),
    scenarioPath,
    note: second && "Only the lines of the scenario's first run were explored.",
    findLanguage: (speech) => findLanguage(scenario, first, speech),
  };
}

function findScenario(file: string): string {
  const kind = validateFile(file);
  const path = kind === 'scenario' ? file : kind === 'conversation test' ? loadTest(file).scenarioPath : undefined;
  if (path !== undefined) return path;
  throw new HotatoError(
    'invalid_file',
    `${file} has no lines for the caller to say. Name a scenario, or a conversation test that has a "scenario", or give each turn with --say.`,
  );
}
