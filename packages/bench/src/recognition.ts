import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { loadCall } from '@hotato/api';
import { packageFile, percent } from '@hotato/base';
import { toSpokenTokens } from '@hotato/conversation';
import { ROLES, type Role, type Span, type Transcript, totalLength } from '@hotato/core';
import { distance } from 'fastest-levenshtein';
import { type BenchRow, limitRow, runNode } from './measure.js';

interface Probed {
  readonly transcripts: readonly Transcript[];
  readonly cpuSec: number;
  readonly megabytes: number;
}

const PROBE = packageFile('packages/bench/probes/recognise.cjs');
const BATTERY = packageFile('corpus/barge-in/audio');
const MOST_ERRORS = 0.2;
const LEAST_SPEED = 12;

const listWavs = (folder: string): string[] =>
  readdirSync(folder).flatMap((name) => (name.endsWith('.wav') ? join(folder, name) : []));

/** `data` holds recordings that are not in the repository. Without it, speed is measured on the corpus. */
export function recognition(data: string | undefined): BenchRow[] {
  const paths = listWavs(data ? join(data, 'bank-calls') : BATTERY);
  const { stdout } = runNode([PROBE, join(BATTERY, 'hard-interruption.example.wav'), ...paths]);
  const { transcripts, cpuSec, megabytes }: Probed = JSON.parse(stdout);
  const speechSec = totalLength(transcripts.flat() as Span[]);
  const speed = speechSec / cpuSec;
  return [
    ...(data ? [errorRow(paths, transcripts)] : []),
    {
      work: 'Recognition, once loaded',
      measured: `${speed.toFixed(1)} × real time (${speechSec.toFixed(0)} s of speech in ${cpuSec.toFixed(1)} CPU s)`,
      target: `at least ${LEAST_SPEED} ×`,
      met: speed >= LEAST_SPEED,
    },
    limitRow('Its peak memory', megabytes, 'MB', 700),
  ];
}

function errorRow(paths: readonly string[], transcripts: readonly Transcript[]): BenchRow {
  const channels = paths.flatMap((path, at) => {
    const truth = loadCall({ transcript: path.replace(/\.wav$/, '.transcript.json') }).transcript as Transcript;
    return ROLES.map((role) => {
      const said = listWords(truth, role);
      return { role, words: said.length, errors: countEdits(said, listWords(transcripts[at] as Transcript, role)) };
    });
  });
  const sum = (key: 'words' | 'errors', role?: Role): number =>
    channels.reduce((total, channel) => total + (channel.role === (role ?? channel.role) ? channel[key] : 0), 0);
  const rate = (role?: Role): number => sum('errors', role) / sum('words', role);
  return {
    work: 'Word errors on telephone calls',
    measured: `${percent(rate())} of ${sum('words')} (agent ${percent(rate('agent'))}, caller ${percent(rate('caller'))})`,
    target: percent(MOST_ERRORS),
    met: rate() <= MOST_ERRORS,
  };
}

/** In the form that `toHaveSaid` compares, without notes such as "[noise]". Each digit counts as a word. */
function listWords(transcript: Transcript, role: Role): string[] {
  return transcript
    .filter((line) => line.role === role)
    .flatMap(({ text }) => toSpokenTokens(text.replace(/\[.*?]|<.*?>/g, ' ').match(/\S+/g) ?? []))
    .flatMap(({ text }) => text.match(/\d|[\p{L}']+/gu) ?? []);
}

/** Each word stands in as one character, so that the distance between texts is that between lists of words. */
function countEdits(one: readonly string[], other: readonly string[]): number {
  const vocabulary = [...new Set([...one, ...other])];
  const encode = (words: readonly string[]): string =>
    String.fromCharCode(...words.map((word) => vocabulary.indexOf(word)));
  return distance(encode(one), encode(other));
}
