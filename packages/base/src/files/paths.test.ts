import { expect, test, vi } from 'vitest';
import { isInside, portablePath } from './paths.js';

vi.mock('node:path', async (original) => (await original()).win32);

test('a Windows path is written with forward slashes', () => {
  expect(portablePath('C:\\work\\my calls\\a.wav', 'C:\\work')).toBe('my calls/a.wav');
  expect(portablePath('C:\\work\\a.wav', 'c:\\work\\.hotato')).toBe('../a.wav');
});

test.each([
  ['C:\\work', true],
  ['c:/WORK/calls/a.wav', true],
  ['C:\\work\\..calls', true],
  ['C:\\work\\..\\a.wav', false],
  ['C:\\work-old\\a.wav', false],
  ['D:\\work\\a.wav', false],
])('on Windows, whether %s is inside C:\\work is %s', (path, expected) => {
  expect(isInside('C:\\work', path)).toBe(expected);
});
