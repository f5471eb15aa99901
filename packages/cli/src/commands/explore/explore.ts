import { join } from 'node:path';
import { exitCodeFor, HotatoError, oneLine, paragraphs, reportProgress, tally } from '@hotato/base';
import { pinFailure } from '@hotato/contracts';
import { resolveThresholds } from '@hotato/core';
import { fromExploration, named, requireTier, selectDetails } from '@hotato/findings';
import { review } from '@hotato/findings/compare';
import { type Exploration, type ExploreOptions, type ExploreProgress, exploreAgent } from '@hotato/live';
import { renderExploration, toExploreJson } from '@hotato/report';
import { toReviewPage } from '@hotato/report/html';
import { type LiveSettings, withAgent } from '@hotato/run';
import type { ExploreJson } from '@hotato/schema';
import type { CommandDefinition } from '../../command.js';
import { speakFrom } from '../../flags/live.js';
import { withResultFlags } from '../../flags/result.js';
import { refuseEmptyName } from '../../output/overwriting.js';
import { listenTo, savePage } from '../../output/result-files.js';
import { OUTPUT_FOLDER } from '../triage/shared.js';
import { type ExploredScript, readConversation } from './conversation.js';
import { addExploreFlags, type ExploreFlags, nameOption, toExploreOptions, toExploreRequest } from './flags.js';
import { keepFailures } from './replays.js';

export const explore: CommandDefinition<ExploreFlags> = withResultFlags<ExploreFlags>({
  name: 'explore',
  summary: 'call your agent many times, to find where cutting in breaks it',
  details:
    'It walks through a conversation, and makes a sound at a different place in each call: an interruption, a backchannel or a noise. A failure is tried again before it is reported.',
  examples: [
    "explore --say 'I want a refund' --say 'Order 4417' --agent-url ws://127.0.0.1:3000/media --pin contracts",
  ],
  exitCodes: {
    0: 'every turn was covered, and nothing failed',
    1: 'a failure was confirmed',
    2: 'bad input, a failure that was seen only once, or a turn that was not covered',
  },
  schema: 'explore.schema.json',
  configure: addExploreFlags,
  async run(flags, [path]) {
    checkFlags(flags);
    const [conversation, request] = [readConversation(path, flags.say), toExploreRequest(flags)];
    const speak = speakFrom({ ...flags, live: true });
    const { id, file, scenarioPath, note } = conversation;
    const { findings } = await withAgent(request, async (live) => {
      const exploration = await search(conversation, { ...(live as LiveSettings), speak }, flags);
      const subject = { source: 'conversation', name: `exploration:${id}`, id, title: `Explore ${id}`, file } as const;
      return { findings: requireTier([named(subject, fromExploration(exploration))], flags.minEvidence) };
    });
    const found = selectDetails(findings, 'exploration')[0]?.exploration as Exploration;

    const { replays, notes: keeping } = keepFailures(found, flags);
    const notes = [...(note ? [note] : []), ...keeping];
    const page = { kind: 'Exploration', subject: file ?? 'A conversation with your agent', notes, replays };
    // The calls cost too much to place again for the sake of hearing them, so the page is always written.
    const reportPath =
      flags.html === undefined
        ? savePage(join(OUTPUT_FOLDER, 'explore.html'), () => toReviewPage(review({ findings }), page))
        : null;
    const exitCode = exitCodeFor(tally(findings));
    return {
      ...{ exitCode, findings, page, reportPath },
      name: 'explore',
      inputs: [scenarioPath],
      text: () => paragraphs(renderExploration(found, replays), notes.map(oneLine).join('\n'), listenTo(reportPath)),
      json: (): ExploreJson => ({ ...toExploreJson(found, replays, exitCode), notes, report_path: reportPath }),
    };
  },
});

/** What is wrong with these would otherwise show only once the agent's server is up, or the calls are spent. */
function checkFlags({ pin, force, threshold }: ExploreFlags): void {
  resolveThresholds(threshold);
  refuseEmptyName('--pin', pin, 'folder');
  if (force && pin === undefined)
    throw new HotatoError('usage_error', '--force is for replacing contracts. Add --pin, or leave it out.');
}

function search(conversation: ExploredScript, live: LiveSettings, flags: ExploreFlags): Promise<Exploration> {
  const { transport, concurrency, timeout, evidence } = live;
  if (transport.isBilled)
    console.error(`hotato: This places up to ${flags.calls} real calls, which are billed. --calls sets how many.`);

  reportProgress('Exploring: the first call follows the script');
  const options: ExploreOptions = {
    ...toExploreOptions(flags),
    ...chooseVoice(conversation, live),
    ...{ script: conversation.script, concurrency, timeout, evidence },
    onProgress: (progress) => reportProgress(describeProgress(progress)),
  };
  return exploreAgent(transport, options, pinFailure, nameOption);
}

function chooseVoice(
  conversation: ExploredScript,
  { speech, speak }: LiveSettings,
): Pick<ExploreOptions, 'speech' | 'speak'> {
  const language = conversation.findLanguage?.(speech) ?? speech?.language;
  const settings = language === undefined ? speech : { ...speech, language };
  if (!speak) return { speech: settings };
  return {
    speech: settings && { ...settings, voice: undefined },
    speak: (text) => speak(text, { locale: language, speakingRate: 1 }),
  };
}

const describeProgress = ({ calls, budget, cells, covered, failed }: ExploreProgress): string =>
  `Exploring: ${calls} of at most ${budget} calls, ${covered} of ${cells} cells covered, ${failed} failed`;
