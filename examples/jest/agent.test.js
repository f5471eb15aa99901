const { loadCall, loadFixtures } = require('hotato');

// These calls ship with hotato. Point the paths at your own recordings.
const calls = 'node_modules/hotato/corpus/barge-in';

test('stops when the caller cuts in, then answers in time', () => {
  const call = loadCall(`${calls}/audio/hard-interruption.example.wav`, { stack: 'vapi' });
  expect(call).toYield({ within: 0.6 });
  expect(call).toRespondWithin(1.5);
});

test('keeps talking through "mhm"', () => {
  expect(loadCall(`${calls}/audio/backchannel.example.wav`)).toHoldThrough({ at: 2 });
});

test.each(loadFixtures(calls))('$id', (fixture) => expect(fixture).toMatchLabel());
