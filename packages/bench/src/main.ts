import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { accuracyTable } from './accuracy.js';
import { audioSpeed } from './audio-speed.js';
import { contractSpeed } from './contract-speed.js';

const folder = mkdtempSync(join(tmpdir(), 'hotato-bench-'));
try {
  const rows = [audioSpeed, contractSpeed].flatMap((benchmark) => benchmark(folder));
  console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}\n`);
  console.log('| Work | Measured | Target |\n| --- | --- | --- |');
  for (const { work, measured, target, met } of rows)
    console.log(`| ${work} | ${measured} | ${target}${met ? '' : ', MISSED'} |`);
  console.log(`\n${accuracyTable()}`);
  if (rows.some(({ met }) => !met)) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
