import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { example, fixtureFiles, interruption, JEST, node, ROOT, spawnHotato } from '../support/index.js';

const jest = (folder, args = [], env = {}) => node([...JEST, ...args], folder, env);
const OWN = ['--hotato-suite-scenarios=own/scenarios', '--hotato-suite-audio=own/audio'];
const GREEN_GATE = 'hotato suite barge-in: 10 passed, 0 failed';
const configured = (config) => ({ 'package.json': { jest: config } });
const BESIDE = {
  ...configured({ preset: 'other', setupFilesAfterEnv: ['hotato/jest'] }),
  'node_modules/other/jest-preset.js': 'module.exports = {};',
};

test('the example passes with only the preset, and runs no gate unasked', () => {
  const { status, output } = jest(example('jest'));
  expect(output).toContain('12 passed');
  expect(output).not.toContain('hotato suite');
  expect(status).toBe(0);
});

test('the matchers work beside another preset, through the setup file', () => {
  expect(jest(example('jest', BESIDE)).status).toBe(0);
});

test('inside the sandbox: compressed audio, bytes, file errors and the failure message', () => {
  const source = `const { loadCall } = require('hotato');
    test('mp3', () => expect(loadCall(require('fs').readFileSync('call.mp3'))).toYield());
    test('missing', () => expect(() => loadCall('none.wav')).toThrow('does not exist'));
    test('bad', () => expect(loadCall('bad.wav')).toYield());`;
  const files = {
    'agent.test.js': source,
    'bad.wav': interruption({ stopAfter: null }),
    'call.mp3': readFileSync('test/audio/call.mp3'),
  };
  const { status, output } = jest(example('jest', files));
  expect(output).toContain('1 failed, 2 passed');
  expect(output).toContain('The agent never stopped');
  expect(status).toBe(1);
});

describe('the suite gate runs', () => {
  test.each([
    ['on stock Jest, with a value', (folder) => jest(folder, ['--hotato-suite=barge-in'])],
    ['from the environment', (folder) => jest(folder, [], { HOTATO_SUITE: '1' })],
    [
      'through the opt-in jest command',
      (folder) => node([join(ROOT, 'packages/jest-cli/bin.js'), '--hotato-suite'], folder),
    ],
  ])('once, %s', (_, run) => {
    const { status, output } = run(example('jest'));
    expect(output).toContain('12 passed');
    expect(output.split(GREEN_GATE)).toHaveLength(2);
    expect(status).toBe(0);
  });

  test('through "hotato jest", with no preset and with workers', async () => {
    const folder = example('jest', { ...BESIDE, 'second.test.js': `test('x', () => expect(1).toBe(1));` });
    const { status, output } = await spawnHotato('jest --hotato-suite --maxWorkers=2 --no-cache', folder);
    expect(output).toContain(GREEN_GATE);
    expect(status).toBe(0);
  });
});

describe('a failing suite fails the run', () => {
  test.each([
    ['with other reporters', ['--reporters=default']],
    ["with the user's own teardown", ['--globalTeardown=./teardown.js']],
    ['when no test is found', ['--passWithNoTests', 'no-such-test']],
    ['on a forced exit', ['--forceExit']],
  ])('%s', (_, args) => {
    const folder = example('jest', { ...fixtureFiles(null), 'teardown.js': 'module.exports = async () => {};' });
    const { status, stderr } = jest(folder, [...OWN, ...args]);
    expect(stderr).toContain('0 passed, 1 failed');
    expect(status).toBe(1);
  });
});

test('a passing suite does not hide a failing test', () => {
  const { status, output } = jest(example('jest', { 'agent.test.js': `test('x', () => expect(1).toBe(2));` }), [
    '--hotato-suite=barge-in',
  ]);
  expect(output).toContain(GREEN_GATE);
  expect(status).toBe(1);
});

describe('a gate that cannot run is never green', () => {
  test.each([
    ['--hotato-suite=bargein', 'Did you mean "barge-in"?'],
    ['--hotato-suit=barge-in', 'Did you mean "--hotato-suite"?'],
    ['--hotato-suite-scenarios=own', 'needs both folders'],
    ['--hotato-suite', 'Unrecognized'],
  ])('%s', (flag, message) => {
    const { status, output } = jest(example('jest'), [flag]);
    expect(output).toContain(message);
    expect(status).not.toBe(0);
  });

  test('with only the setup file', () => {
    const { status, output } = jest(example('jest', BESIDE), ['--hotato-suite=barge-in']);
    expect(output).toContain('nothing is set up to run it');
    expect(status).toBe(1);
  });
});
