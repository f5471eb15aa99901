import fc from 'fast-check';
import { expect, test } from 'vitest';
import { QueuePlayback } from './playback.js';

const RATE = 100;
const heard = (playback, length) => [...playback.tape.read(0, length)].map((sample) => sample * 32768);

test('it plays what a queue that gives up one sample at a time would play', () => {
  const event = fc.record({
    wait: fc.nat(8),
    does: fc.constantFrom('queue', 'queue', 'mark', 'clear'),
    length: fc.integer({ min: 1, max: 12 }),
  });
  fc.assert(
    fc.property(fc.array(event, { maxLength: 40 }), (events) => {
      const playback = new QueuePlayback(RATE);
      const [expected, reached] = [[], []];
      let [waiting, next, marks] = [[], 1, 0];
      for (const { wait, does, length } of [...events, { wait: 500, does: 'clear' }]) {
        for (let i = 0; i < wait; i++) expected.push(waiting.shift() ?? 0);
        playback.advance(expected.length / RATE);
        if (does === 'queue') {
          const samples = Array.from({ length }, () => next++);
          waiting.push(...samples);
          playback.queue(Int16Array.from(samples), 0);
        } else if (does === 'mark') {
          const mark = marks++;
          playback.mark(() => reached.push(mark));
        } else {
          waiting = [];
          playback.clear();
        }
        expect(playback.bufferedSec).toBe(waiting.length / RATE);
      }
      expect(heard(playback, expected.length)).toEqual(expected);
      expect(reached).toEqual([...Array(marks).keys()]);
    }),
    { seed: 1 },
  );
});

test('a pause keeps what is waiting', () => {
  const playback = new QueuePlayback(RATE);
  playback.queue(Int16Array.of(1, 2, 3), 0);
  playback.advance(0.01);
  playback.isPaused = true;
  playback.advance(0.03);
  playback.isPaused = false;
  playback.advance(0.06);
  expect(heard(playback, 6)).toEqual([1, 0, 0, 2, 3, 0]);
});
