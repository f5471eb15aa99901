import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loadCall, scoreCall } from '@hotato/api';
import { describe, expect, test } from 'vitest';
import { quick, slow } from '../../../../test/support/calls.js';
import { folderWith, hotato, stopTime } from '../../../../test/support/index.js';
import { PROGRAMS } from '../../../../test/support/programs.js';

const CODECS = { 'call.m4a': 'aac', 'call.mka': 'flac', 'call.webm': 'libopus' };

function convert(wav, name, graph, outputs) {
  const folder = folderWith({ 'in.wav': wav });
  const maps = outputs.flatMap((output) => ['-map', `[${output}]`]);
  const args = ['-v', 'error', '-i', 'in.wav', '-filter_complex', graph, ...maps, '-c:a', CODECS[name], name];
  execFileSync('ffmpeg', args, { cwd: folder });
  return join(folder, name);
}
const stopOf = (call) => scoreCall(call, { expect: 'yield', at: 2 }).moment.talksUntilSec;

describe.skipIf(!PROGRAMS.ffmpeg).each(Object.keys(CODECS))('%s', (name) => {
  test('keeps a gap in its timestamps as silence', () => {
    // As from a recorder that wrote nothing between 0.5 and 1.5 s.
    const agent = convert(slow, name, "pan=mono|c0=c1,asetnsamples=320,aselect='not(between(t,0.5,1.5))'[a]", ['a']);
    const call = loadCall({ caller: slow, agent }, { callerChannel: 0 });
    expect(Math.abs(stopOf(call) - stopTime(1.5))).toBeLessThan(0.07);
  });

  test.each([
    ['mono', 'mono|c0=c0', 'mono|c0=c1,aresample=8000'],
    ['stereo', 'stereo|c0=c0|c1=c0', 'stereo|c0=c1|c1=c1'],
  ])('with a %s track for each party is a call', (_, caller, agent) => {
    const graph = `asplit[one][two];[one]pan=${caller}[c];[two]pan=${agent}[a]`;
    expect(Math.abs(stopOf(loadCall(convert(quick, name, graph, ['c', 'a']))) - stopTime(0.3))).toBeLessThan(0.05);
  });
});

describe.skipIf(!PROGRAMS.ffmpeg)('a container', () => {
  test('whose first track is the whole call is read by that track', () => {
    const path = convert(quick, 'call.mka', 'asplit[call][two];[two]pan=mono|c0=c0+c1[mix]', ['call', 'mix']);
    expect(stopOf(loadCall(path))).toBeCloseTo(stopTime(0.3), 1);
  });

  test('that holds both parties starts with its first sound, whatever its clock says', () => {
    expect(stopOf(loadCall(convert(quick, 'call.mka', 'asetpts=PTS+600/TB[call]', ['call'])))).toBeCloseTo(
      stopTime(0.3),
      1,
    );
  });

  test('with a track for each party is found by a scan', async () => {
    const path = convert(slow, 'call.mka', 'asplit[one][two];[one]pan=mono|c0=c0[c];[two]pan=mono|c0=c1[a]', [
      'c',
      'a',
    ]);
    rmSync(join(dirname(path), 'in.wav'));
    expect((await hotato('scan . --fail-on critical', dirname(path))).status).toBe(1);
  });

  test('whose track starts late keeps that start', () => {
    const agent = convert(slow, 'call.mka', 'pan=mono|c0=c1,atrim=start=1[a]', ['a']);
    expect(stopOf(loadCall({ caller: slow, agent }, { callerChannel: 0 }))).toBeCloseTo(stopTime(1.5), 1);
  });
});
