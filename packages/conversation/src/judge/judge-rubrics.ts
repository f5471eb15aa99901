import { readData, reportProgress, validate } from '@hotato/base';
import type { Call, Transcript } from '@hotato/core';
import type { Rubric } from '@hotato/schema';
import { refuseRepeatedIds } from '../assertions/source.js';
import { validateRubrics } from '../generated/validators.js';
import { type Doubt, describeDoubt, listRivalTranscripts, readHeard } from '../heard/index.js';
import { hasWords } from '../queries/speech.js';
import { recallVote, storeVote } from './cache.js';
import { type Exhibits, findMissingEvidence, gatherExhibits } from './exhibits.js';
import { createJudge, type Judge } from './judge.js';
import type { JudgeOptions } from './options.js';
import { hashJson, writePrompt } from './prompt.js';
import { countBytes } from './providers/chat.js';
import { countVotes, notAsked, type RubricResult, unjudged } from './result.js';
import { readVote, VOTE_SCHEMA } from './vote.js';

type CastVote = RubricResult['votes'][number];

const MAX_PROMPT_MB = 1;
const REPEAT_TEMPERATURE = 0.7;

/** Wrong options throw before anything is sent. A judge that fails gives an ERROR result. */
export async function judgeRubrics(
  rubrics: readonly Rubric[],
  call: Call,
  options?: JudgeOptions,
): Promise<RubricResult[]> {
  if (options === undefined) return unjudged(rubrics);
  const judge = createJudge(options);
  const models = rubrics.map((rubric) => (rubric.kind === 'judge_rubric' ? judge.modelFor(rubric) : undefined));
  const results: RubricResult[] = [];
  // One at a time: a local server queues requests, and the wait would count against each one's time.
  for (const [index, rubric] of rubrics.entries()) {
    if (rubrics.length > 1) reportProgress(`Judging rubrics: ${index} of ${rubrics.length}`);
    const model = models[index];
    results.push(model === undefined ? notAsked(rubric) : await judgeRubric(rubric, call, judge, model));
  }
  return results;
}

async function judgeRubric(rubric: Rubric, call: Call, judge: Judge, model: string): Promise<RubricResult> {
  const missing = findMissingEvidence(rubric, call);
  if (missing) return notAsked(rubric, missing);
  const heard = rubric.evidence.includes('transcript') ? readHeard(call) : undefined;
  if (!heard || 'missing' in heard) return judgeExhibits(rubric, gatherExhibits(rubric, [], call), judge, model);

  const result = await judgeExhibits(rubric, gatherExhibits(rubric, heard.transcript, call), judge, model);
  if (result.status === 'PASS' && showsNothingOfAgent(rubric, heard.transcript, call))
    return {
      ...result,
      status: 'INCONCLUSIVE',
      reason: 'The transcript has no words from the agent. Check that it is whole.',
    };
  for (const rival of result.status === 'PASS' || result.status === 'FAIL' ? listRivalTranscripts(heard) : []) {
    const other = await judgeExhibits(rubric, gatherExhibits(rubric, rival, call), judge, model);
    if (other.status === 'ERROR') return other;
    if (other.status === result.status) continue;
    const doubt = heard.doubts.find(({ text }) => text !== undefined) as Doubt;
    return { ...result, status: 'INCONCLUSIVE', reason: describeDoubt(heard, doubt) };
  }
  return result;
}

/** With only the caller's side, any rubric on what the agent must not say would pass. A live call shows a real silence. */
const showsNothingOfAgent = ({ evidence }: Rubric, transcript: Transcript, { live }: Call): boolean =>
  !live &&
  !evidence.includes('tool_trace') &&
  !transcript.some((segment) => segment.role === 'agent' && hasWords(segment));

async function judgeExhibits(rubric: Rubric, exhibits: Exhibits, judge: Judge, model: string): Promise<RubricResult> {
  const messages = writePrompt(rubric, exhibits);
  if (countBytes(messages) > MAX_PROMPT_MB * 2 ** 20)
    return notAsked(
      rubric,
      `The evidence is over the limit of ${MAX_PROMPT_MB} MB for a judge. Supply a part of the call.`,
    );

  async function takeVote(repetition: number): Promise<CastVote> {
    const temperature = repetition === 0 ? 0 : REPEAT_TEMPERATURE;
    const request = { model, messages, schema: VOTE_SCHEMA, repetition, temperature };
    const key = hashJson([judge.identity, request]);
    const recalled = judge.cache && recallVote(judge.cache, key, exhibits);
    if (recalled) return { ...recalled, cached: true };
    const vote = readVote(await judge.ask(structuredClone(request)), exhibits);
    if (judge.cache) storeVote(judge.cache, key, vote);
    return { ...vote, cached: false };
  }

  const asked = { ...notAsked(rubric), model, promptSha256: hashJson(messages) };
  const votes: CastVote[] = [];
  try {
    while (votes.length < (rubric.evaluation?.repetitions ?? 1)) votes.push(await takeVote(votes.length));
    return { ...asked, ...countVotes(votes) };
  } catch (error) {
    return { ...asked, ...countVotes(votes), status: 'ERROR', reason: (error as Error).message };
  }
}

/** Reads schema/rubrics.schema.json. */
export function readRubrics(path: string): readonly Rubric[] {
  const document = validate(readData(path), validateRubrics);
  refuseRepeatedIds(document, ['rubrics'], document.value.rubrics);
  return document.value.rubrics;
}
