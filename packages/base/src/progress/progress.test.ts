import { afterEach, expect, test, vi } from 'vitest';
import { reportProgress, withProgress } from './progress.js';

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

test('a log gets a plain line for each minute of work, and a library prints nothing', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const written = [];
  vi.spyOn(process, 'stderr', 'get').mockReturnValue({ isTTY: false, write: (text) => written.push(text) });
  const work = () => {
    for (let call = 1; call <= 7; call++) {
      vi.advanceTimersByTime(20_000);
      reportProgress(`Call ${call}`, { willBlock: true });
    }
  };
  await withProgress(work);
  work();
  expect(written).toEqual(['Call 3\n', 'Call 6\n']);
});
