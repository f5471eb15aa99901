import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageFile } from '@hotato/base';
import { median, type Row, ratioRow, runNode } from './measure.js';

const REPORT_CPU = packageFile('packages/bench/probes/report-cpu.cjs');
const CLIP = packageFile('corpus/barge-in/audio/hard-interruption.example.wav');
const ROUNDS = 21;
/** Two runs of one build differ by about this much. */
const LIMIT = 1.05;

/** Holds this build's start-up to that of `earlier`, the folder of another built checkout. */
export function startUp(folder: string, earlier: string | undefined): Row[] {
  if (!earlier) return [];
  const importing = (root: string, at: number): string[] => {
    const script = join(folder, `import-${at}.mjs`);
    const urls = ['api', 'vitest'].map((name) => pathToFileURL(join(root, `dist/lib/${name}/index.mjs`)).href);
    writeFileSync(script, urls.map((url) => `import ${JSON.stringify(url)};`).join('\n'));
    return [script];
  };
  const running = (root: string): string[] => [join(root, 'dist/lib/cli/bin.js'), 'run', '--stereo', CLIP];
  return Object.entries({ "`import 'hotato/vitest'`": importing, '`run` on an 8 s clip': running }).map(
    ([work, toArgs]) => {
      const commands = [packageFile(), resolve(earlier)].map(toArgs);
      const rounds = Array.from({ length: ROUNDS }, () =>
        commands.map((args) => Number(runNode(['--require', REPORT_CPU, ...args]).stderr)),
      );
      const cpuSec = (at: number): number => median(rounds.map((round) => round[at] as number));
      return ratioRow(work, cpuSec(0), cpuSec(1), 'the earlier build', LIMIT);
    },
  );
}
