import { relative } from 'node:path';
import { HotatoError } from '@hotato/base';
import {
  type Expectation,
  type JudgedMoment,
  resultOf,
  type Score,
  scoreAsFound,
  type Timeline,
  timelineOf,
} from '@hotato/core';
import { brokenCheck } from '@hotato/results';
import { type CallFile, openCall } from '@hotato/triage';
import { callNameOf, type Trial, trialOfResult } from './trial.js';

export const fileOf = (input: CallFile['input']): string => (typeof input === 'string' ? input : input.caller);

/** Recordings with no labels. Each gives a trial for every label that it has a moment for. */
export function trialsOfRecordings(
  root: string,
  inputs: readonly CallFile['input'][],
  settings: Omit<CallFile, 'input'>,
): Trial[] {
  const files = new Map<string, CallFile>();
  for (const input of inputs) {
    const name = callNameOf(relative(root, fileOf(input)));
    if (files.has(name))
      throw new HotatoError('invalid_file', `${root} holds two recordings named ${name}. Rename or remove one.`);
    files.set(name, { ...settings, input });
  }
  return [...files].flatMap(([name, file]) => trialsOf(name, file));
}

function trialsOf(name: string, file: CallFile): Trial[] {
  try {
    const call = openCall(file);
    const scores = withoutAftermath(scoreAsFound(call), timelineOf(call));
    const result = resultOf({ id: name, title: name }, call, scores[0] as Score);
    return scores.map((score) => {
      const { expect } = score.label;
      const trial = trialOfResult(`call:${name}:${expect}`, { ...result, id: `${name} (${expect})`, score });
      return { ...trial, isGuessed: true, isIncidental: expect === 'respond' && scores.length > 1 };
    });
  } catch (error) {
    if (!(error instanceof HotatoError)) throw error;
    return [brokenCheck(name, error.message)];
  }
}

/** The silence after a false stop, up to the agent's next word, is part of it and goes when that is fixed. */
function withoutAftermath(scores: readonly Score[], { agent }: Timeline): Score[] {
  const failuresOf = (wanted: Expectation): JudgedMoment[] =>
    scores.flatMap(({ label, moments }) => (label.expect === wanted ? moments.filter(({ passed }) => !passed) : []));
  const silences = failuresOf('hold').map(({ onsetSec, talksUntilSec }) => ({
    start: onsetSec,
    end: agent.find(({ start }) => start > talksUntilSec)?.start ?? Infinity,
  }));
  const waits = failuresOf('respond');
  const isAftermath = ({ onsetSec }: JudgedMoment): boolean =>
    silences.some(({ start, end }) => onsetSec >= start && onsetSec < end);
  return scores.filter(({ label }) => label.expect !== 'respond' || waits.length === 0 || !waits.every(isAftermath));
}
