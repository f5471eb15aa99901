import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { packageFile, quoteCommand, readJson, tally } from '@hotato/base';
import type { Report } from '@hotato/findings';
import { checkInstall, findSpeechFolder } from '@hotato/speech';
import { RUNNERS, type RunnerName } from '../../init/runner.js';

export interface HealthCheck {
  readonly name: string;
  /** `absent` is something that hotato can do without. */
  readonly status: 'ok' | 'absent' | 'fail';
  readonly detail: string;
}

export function checkMachine(): HealthCheck[] {
  const { engines, peerDependencies } = readJson(packageFile('package.json')).value as {
    engines: { node: string };
    peerDependencies: Record<RunnerName, string>;
  };
  const runners = RUNNERS.flatMap((name) => {
    const version = findInstalledVersion(name);
    return version ? checkVersion(name, version, peerDependencies[name]) : [];
  });
  const noRunner: HealthCheck = {
    name: 'runner',
    status: 'absent',
    detail: 'No Vitest or Jest here. Only the matchers need one.',
  };
  return [
    checkVersion('node', process.versions.node, engines.node),
    ...(runners.length > 0 ? runners : [noRunner]),
    checkFfmpeg(),
    checkSpeech(),
  ];
}

function checkVersion(name: string, version: string, range: string): HealthCheck {
  const oldest = range.replace('>=', '');
  if (version.localeCompare(oldest, 'en', { numeric: true }) >= 0) return { name, status: 'ok', detail: version };
  return { name, status: 'fail', detail: `${version} is too old. Upgrade to ${oldest} or later.` };
}

function findInstalledVersion(name: string): string | undefined {
  try {
    return createRequire(resolve('package.json'))(`${name}/package.json`).version;
  } catch {
    return undefined;
  }
}

function checkFfmpeg(): HealthCheck {
  if (spawnSync('ffmpeg', ['-version'], { stdio: 'ignore', timeout: 10_000 }).status === 0)
    return { name: 'ffmpeg', status: 'ok', detail: 'On the PATH.' };
  return {
    name: 'ffmpeg',
    status: 'absent',
    detail: 'Not on the PATH. WAV, MP3, Opus and FLAC do not need it; M4A does.',
  };
}

function checkSpeech(): HealthCheck {
  const folder = findSpeechFolder();
  const state = checkInstall(folder);
  if (state === 'installed') return { name: 'speech', status: 'ok', detail: `Installed in ${folder}.` };
  if (state === 'damaged')
    return { name: 'speech', status: 'fail', detail: `Damaged in ${folder}. Run ${quoteCommand('speech install')}.` };
  return {
    name: 'speech',
    status: 'absent',
    detail: `Not installed. To recognise or speak words, run ${quoteCommand('speech install')}.`,
  };
}

/** A scorer that passed everything would pass the good calls too, so the bad ones must fail. */
export function checkScoring(good: Report, bad: Report): HealthCheck {
  const [{ pass }, { fail }] = [tally(good.findings).counts, tally(bad.findings).counts];
  const [right, all] = [pass + fail, good.findings.length + bad.findings.length];
  if (right === all)
    return {
      name: 'scoring',
      status: 'ok',
      detail: `${pass} good calls pass, and ${fail} bad calls fail.`,
    };
  return {
    name: 'scoring',
    status: 'fail',
    detail: `${all - right} of ${all} bundled calls got the wrong verdict. Install hotato again.`,
  };
}
