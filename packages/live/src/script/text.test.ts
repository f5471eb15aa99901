import { VOICE_NAMES } from '@hotato/corpus';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isMistyped, isPath } from './text.js';

test.for([
  ...['yes', 'no', 'No.', 'Hello', 'okay', 'uh', 'agent', 'Tuesday', '4471', '4.5', 'A-1001', '24/7', 'docs', 'Stop!'],
  ...[
    'opening hours',
    'My email is jo@example.com',
    'jo@example.com',
    'Is it example.com',
    'yes and/or no',
    'Grüß Gott',
  ],
  'Well... '.repeat(100),
])('"%s" is spoken', (text) => expect([isPath(text), isMistyped(text)]).toEqual([false, false]));

test.for([
  ...['opening-hour', 'opening_hours', 'wait-hold', 'corection', 'stpo', 'mhmm', 'yeha', 'my-clip'],
  ...['clips/hello', './hello', '../my clips/hello', 'C:\\clips\\hello', 'hello.wv', 'my hello.aac'],
])('"%s" is a slip', (text) => expect(isMistyped(text)).toBe(true));

test('a name from the voice bank that has lost a letter is never spoken', () => {
  const names = fc.constantFrom(...VOICE_NAMES.filter((name) => name.length > 2));
  fc.assert(
    fc.property(names, fc.nat(), (name, place) => {
      const at = place % name.length;
      expect(isMistyped(name.slice(0, at) + name.slice(at + 1))).toBe(true);
    }),
    { seed: 1, numRuns: 300 },
  );
});
