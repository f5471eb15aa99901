import { expect, test } from 'vitest';
import { createJudge } from './judge.js';

// Creating a judge connects to nothing, and no judge here is asked anything.

test.each([
  'https://judge.example/v1',
  'http://192.0.2.1:11434',
  'http://[2001:db8::1]',
  'http://localhost.example',
  'http://127.0.0.1.example',
  'http://judge.example/localhost#@127.0.0.1',
])('%s needs the opt-in', (endpoint) => {
  expect(() => createJudge({ endpoint })).toThrow('--judge-egress-opt-in');
  expect(() => createJudge({ endpoint, egressOptIn: true })).not.toThrow();
});

test.each([
  ['ollama', undefined, 'http://127.0.0.1:11434/api/chat'],
  ['ollama', 'http://LOCALHOST:9/', 'http://localhost:9/api/chat'],
  ['ollama', 'http://[::1]:9/api', 'http://[::1]:9/api/chat'],
  ['ollama', 'http://127.1:9/chat', 'http://127.0.0.1:9/chat/api/chat'],
  ['openai', 'http://localhost:9/v1/', 'http://localhost:9/v1/chat/completions'],
  ['openai', 'http://localhost:9/v1/chat/completions?v=1', 'http://localhost:9/v1/chat/completions'],
])('%s at %s is on this machine, at %s', (provider, endpoint, url) => {
  expect(createJudge({ provider, endpoint }).identity).toBe(url);
});

test.each(['large:120b-cloud', 'large:cloud'])('%s needs the opt-in, since a local Ollama forwards it', (model) => {
  const rubric = { evaluation: { model } };
  expect(() => createJudge({}).modelFor(rubric)).toThrow('--judge-egress-opt-in');
  expect(createJudge({ egressOptIn: true }).modelFor(rubric)).toBe(model);
});

test.each([
  [{ endpoint: 'localhost:11434' }, 'starts with http://'],
  [{ endpoint: '' }, 'starts with http://'],
  [{ endpoint: 'http://me:secret@localhost' }, /^(?!.*secret).*HOTATO_JUDGE_API_KEY/],
  [{ provider: 'openai' }, '--judge-endpoint'],
  [{ provider: () => '', endpoint: 'http://localhost' }, 'has no endpoint'],
])('%j is refused', (options, cure) => {
  expect(() => createJudge(options)).toThrow(cure);
});
