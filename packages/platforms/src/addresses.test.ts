import { expect, test } from 'vitest';
import { mayFollow, parseBaseUrl, urlUnder } from './addresses.js';

test.each([
  'http://example.com',
  'https://me:hunter2@example.com',
  'https://example.com?key=hunter2',
  'example.com',
  '',
])('a key is not sent to "%s"', (text) => expect(() => parseBaseUrl(text)).toThrow(/^The base URL(?!.*hunter2)/));

test.each([
  ['https://files.example.com/a', 'https://example.com', true],
  ['http://files.example.com/a', 'https://example.com', false],
  ['https://localhost/a', 'https://example.com', false],
  ['file:///a.wav', 'http://127.0.0.1', false],
  ['http://127.0.0.1:2/a', 'http://127.0.0.1:1', true],
])('a reply that points to %s from %s is followed: %s', (url, base, expected) => {
  expect(mayFollow(new URL(url), new URL(base))).toBe(expected);
});

test.each([
  ['https://example.com/', '/v2/calls', 'https://example.com/v2/calls'],
  ['https://example.com/v2/', '/v2/calls', 'https://example.com/v2/calls'],
  ['https://example.com/proxy', '/call?a=1', 'https://example.com/proxy/call?a=1'],
  ['https://example.com', '//other.example.com/a', 'https://example.com//other.example.com/a'],
])('%s with %s is %s', (base, path, expected) => expect(urlUnder(new URL(base), path).href).toBe(expected));
