import { HotatoError, isRecord } from '@hotato/base';
import { printable } from '@hotato/base/http';
import type { Exhibits } from './exhibits.js';
import { JUDGE } from './options.js';
import { parseChatAnswer } from './providers/chat.js';

/** One of a judge's answers to a rubric. */
export interface Vote {
  readonly verdict: 'pass' | 'fail' | 'inconclusive';
  readonly rationale: string;
  /** The positions in the transcript, from 0, that the verdict rests on. */
  readonly turns: readonly number[];
  /** The ids of the spans that it rests on. */
  readonly spans: readonly string[];
}

const VERDICTS: readonly Vote['verdict'][] = ['pass', 'fail', 'inconclusive'];

/** The verdict is last, so that a model which writes in this order has given its reasons first. */
export const VOTE_SCHEMA: Readonly<Record<string, unknown>> = {
  type: 'object',
  properties: {
    rationale: { type: 'string' },
    turns: { type: 'array', items: { type: 'integer' } },
    spans: { type: 'array', items: { type: 'string' } },
    verdict: { type: 'string', enum: VERDICTS },
  },
  required: ['rationale', 'turns', 'spans', 'verdict'],
  additionalProperties: false,
};

/** Reads a judge's answer, as text or as an object, and throws unless it is a vote on these exhibits. */
export function readVote(answer: unknown, { transcript = [], tool_trace = [] }: Exhibits): Vote {
  const fields = typeof answer === 'string' ? parseChatAnswer(answer) : answer;
  if (!isRecord(fields)) throw unusable('is not a JSON object');
  const { rationale, turns = [], spans = [] } = fields;
  const verdict = VERDICTS.find((each) => typeof fields.verdict === 'string' && each === fields.verdict.toLowerCase());
  if (!verdict) throw unusable('has no "verdict" of pass, fail or inconclusive');
  if (typeof rationale !== 'string' || rationale.trim() === '') throw unusable('has no "rationale"');
  return {
    verdict,
    rationale: printable(rationale, JUDGE),
    turns: readCitations('turn', turns, new Set(transcript.map(({ turn }) => turn))),
    spans: readCitations('span', spans, new Set(tool_trace.map(({ span }) => span))),
  };
}

function readCitations<Label>(noun: string, cited: unknown, shown: ReadonlySet<Label>): Label[] {
  if (!Array.isArray(cited)) throw unusable(`has "${noun}s" that are not a list`);
  const labels = [...new Set<Label>(cited)];
  if (labels.some((label) => !shown.has(label))) throw unusable(`cites a ${noun} that is not in the evidence`);
  return labels;
}

function unusable(fault: string): HotatoError {
  return new HotatoError('backend_unavailable', `The judge's answer ${fault}. Try a more capable model.`);
}
