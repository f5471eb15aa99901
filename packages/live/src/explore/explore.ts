import { checkOptions, checkValue, fingerprint, type Status, tally } from '@hotato/base';
import { EXPLORATION, sha256 } from '@hotato/core';
import { checkTransport } from '../place-call.js';
import type { Transport } from '../transport.js';
import { findCause } from './board.js';
import type { RememberedTry } from './cell.js';
import type { Case } from './confirm.js';
import { describeTurns, listGaps, warnOfCoverage } from './coverage.js';
import type { Exploration, ExploredCell, ExploredTerms } from './exploration.js';
import { Explorer } from './explorer.js';
import { type Kit, prepareKit, type VoicedLine } from './kit.js';
import { EXPLORE_RULES, type ExploreOptions, type NameOption } from './options.js';
import { searchForFaults } from './search.js';
import { findSeparate, type SeparateCase } from './separate.js';
import { survey } from './survey.js';
import { type Pin, toFailure } from './to-failure.js';

/** `pin` writes a contract, which is another workspace's job. It rejects if the first call cannot be completed. */
export async function exploreAgent(
  transport: Transport,
  options: ExploreOptions,
  pin: Pin,
  nameOption: NameOption = (option) => `"${option}"`,
): Promise<Exploration> {
  checkTransport('explore()', transport);
  checkOptions('explore()', options, EXPLORE_RULES);
  checkValue('"script" in explore()', options.script, EXPLORE_RULES.script);
  const kit = await prepareKit(transport, options, nameOption);
  const explorer = new Explorer(kit, await survey(kit));
  const cases = await searchForFaults(explorer);
  const separate: SeparateCase[] = [];
  for (const known of cases.values()) if (known.failed > 1) separate.push(...(await findSeparate(explorer, known)));

  const { board, calls } = explorer;
  const turns = describeTurns(explorer);
  const cells = turns.flatMap((turn) => turn.cells);
  const found = board.listCauses().flatMap((cause) => {
    const failed = board.listFailed(cause);
    const simplest = cases.get(cause) ?? {
      shown: failed.find(({ call }) => call) as RememberedTry,
      tries: 1,
      failed: 1,
    };
    const others = separate.filter(({ shown }) => findCause(shown.probe) === cause);
    const findOwner = ({ turn }: ExploredCell): Case => others.find((other) => other.turns.includes(turn)) ?? simplest;
    const failedCells = cells.filter((cell) => cell.status === 'fail' && findCause(cell) === cause);
    const status: Status = failed.length > 1 ? 'fail' : 'inconclusive';
    return [simplest, ...others].map((each) => {
      const own = failedCells.filter((cell) => findOwner(cell) === each);
      return { failure: toFailure(explorer, each, own, pin), status };
    });
  });
  const gaps = listGaps(explorer);
  return {
    [EXPLORATION]: true,
    status: tally([...found, { status: gaps.length > 0 ? 'inconclusive' : 'pass' }]).status,
    calls,
    turns,
    failures: found.flatMap(({ failure, status }) => (status === 'fail' ? failure : [])),
    unconfirmed: found.flatMap(({ failure, status }) => (status === 'fail' ? [] : failure)),
    coverage: { cells: cells.length, covered: board.cells.filter(({ hasVerdict }) => hasVerdict).length },
    gaps,
    warnings: warnOfCoverage(explorer, turns),
    terms: toTerms(kit),
  };
}

function toTerms({ budget, settings, sounds, withinSec, questions, utterances, options }: Kit): ExploredTerms {
  const identify = ({ text, samples }: VoicedLine): string =>
    text ?? sha256(Buffer.from(samples.buffer, samples.byteOffset, samples.byteLength));
  const { uninterruptible = [], answerWithin, allowResume = false } = options;
  const { seed, conditions, thresholds } = settings;
  const script = questions.map((question) => ('keys' in question ? question.keys : identify(question)));
  const clips = Object.values(utterances).map(identify);
  return {
    ...{ calls: budget, seed, sounds, within: withinSec, conditions },
    fingerprint: fingerprint({ script, clips, uninterruptible, answerWithin, allowResume, conditions, thresholds }),
  };
}
