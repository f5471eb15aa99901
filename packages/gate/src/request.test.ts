import { fuzz, mutateText } from '@hotato/base/testing';
import { expect, test } from 'vitest';
import { readRequest } from './request.js';

test('two folders are refused, since only the last would be checked', () => {
  expect(() => readRequest(['--hotato-suite-contracts=a', '--hotato-suite-contracts=b'], {})).toThrow('was given two');
  expect(readRequest(['--hotato-suite-contracts=a', '--hotato-suite-contracts=a'], {})).toMatchObject({
    contracts: 'a',
  });
  expect(readRequest(['--hotato-suite', '--hotato-suite=gold'], {})).toMatchObject({ suite: { name: 'gold' } });
});

test('a misspelt variable is refused, since the gate would pass without it', () => {
  expect(() => readRequest([], { HOTATO_SUITE_CONTRACT: 'contracts' })).toThrow(
    'Did you mean "HOTATO_SUITE_CONTRACTS"?',
  );
  expect(() => readRequest([], { HOTATO_SUITE: '1', HOTATO_SUITE_AGENT: 'ws://127.0.0.1:1' })).toThrow(
    'not a variable',
  );
});

test("a variable of the user's own is left alone", () => {
  expect(readRequest([], { HOTATO_SUITE_NAME: 'gold', HOTATO_SUITE_ID: '7' })).toBeUndefined();
  const request = readRequest(['--hotato-suite-contracts=c'], { HOTATO_SUITE_CONTRACTS_DIR: 'c' });
  expect(request).toMatchObject({ contracts: 'c' });
  expect(() => readRequest([], { HOTATO_SUITE_CONTRACTS_DIR: 'c' })).toThrow('Did you mean "HOTATO_SUITE_CONTRACTS"?');
});

test('damaged flags give a request or a message', async () => {
  const lines = [
    '--hotato-suite=gold --hotato-suite-agent-url=ws://127.0.0.1:3000/media --hotato-suite-repetitions=3',
    '--hotato-suite-contracts=c --hotato-suite-trusted-keys=k --hotato-suite-min-evidence=paired --hotato-suite-live=1',
  ];
  await fuzz(mutateText(...lines), (line) => readRequest(line.split(' '), {}), { runs: 200 });
});
