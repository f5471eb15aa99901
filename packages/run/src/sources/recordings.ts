import { relative } from 'node:path';
import { HotatoError, reportProgress } from '@hotato/base';
import {
  buildResult,
  type Expectation,
  type JudgedMoment,
  type Score,
  scoreAsFound,
  type Timeline,
  toTimeline,
} from '@hotato/core';
import { broken, type Finding, fromResult, named } from '@hotato/findings';
import { toCallName } from '@hotato/findings/compare';
import { type CallFile, openCall } from '@hotato/triage';

export const pickFirstFile = (input: CallFile['input']): string => (typeof input === 'string' ? input : input.caller);

/** Recordings with no labels. Each gives a finding for every label that it has a moment for. */
export interface RecordingsSource extends Omit<CallFile, 'input'> {
  readonly kind: 'recordings';
  readonly root: string;
  readonly inputs: readonly CallFile['input'][];
}

export function checkRecordings({ root, inputs, ...settings }: RecordingsSource): Finding[] {
  const files = new Map<string, CallFile>();
  for (const input of inputs) {
    const name = toCallName(relative(root, pickFirstFile(input)));
    if (files.has(name))
      throw new HotatoError('invalid_file', `${root} holds two recordings named ${name}. Rename or remove one.`);
    files.set(name, { ...settings, input });
  }
  return [...files].flatMap(([name, file], done) => {
    reportProgress(`Scoring recordings: ${done} of ${files.size}`);
    return checkRecording(name, file);
  });
}

function checkRecording(name: string, file: CallFile): Finding[] {
  try {
    const call = openCall(file);
    const scores = withoutAftermath(scoreAsFound(call), toTimeline(call));
    const audio = buildResult({ id: name, title: name }, call, scores[0] as Score);
    return scores.map((score) => {
      const { expect } = score.label;
      const [id, result] = [`${name} (${expect})`, { ...audio, score }];
      const guessed = expect === 'respond' && scores.length > 1 ? 'incidental' : 'alone';
      return named(
        { source: 'fixture', name: `call:${name}:${expect}`, id, title: id },
        { ...fromResult(result), detail: { kind: 'timing', result, guessed } },
      );
    });
  } catch (error) {
    if (!(error instanceof HotatoError)) throw error;
    return [broken(name, error.message)];
  }
}

/** The silence after a false stop, up to the agent's next word, is part of it and goes when that is fixed. */
function withoutAftermath(scores: readonly Score[], { agent }: Timeline): Score[] {
  const listFailures = (wanted: Expectation): JudgedMoment[] =>
    scores.flatMap(({ label, moments }) => (label.expect === wanted ? moments.filter(({ passed }) => !passed) : []));
  const silences = listFailures('hold').map(({ onsetSec, talksUntilSec }) => ({
    start: onsetSec,
    end: agent.find(({ start }) => start > talksUntilSec)?.start ?? Infinity,
  }));
  const waits = listFailures('respond');
  const isAftermath = ({ onsetSec }: JudgedMoment): boolean =>
    silences.some(({ start, end }) => onsetSec >= start && onsetSec < end);
  return scores.filter(({ label }) => label.expect !== 'respond' || waits.length === 0 || !waits.every(isAftermath));
}
