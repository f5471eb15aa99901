import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as api from '@hotato/api';
import { adviseOn, STACKS } from '@hotato/core';
import * as matchers from '@hotato/matchers';
import { marked } from 'marked';
import { describe, expect, test } from 'vitest';
import { COMPLAINTS } from '../support/complaints.js';
import { ROOT } from '../support/index.js';

expect.extend({ ...matchers });

const [top, setUp, ...sections] = readFileSync(join(ROOT, 'docs/guides/symptoms.md'), 'utf8')
  .split(/^(?=## )/m)
  .map((text) => {
    const tokens = marked.lexer(text);
    const block = (language) => tokens.find(({ lang }) => lang === language)?.text;
    const tables = tokens.filter(({ type }) => type === 'table');
    return { heading: tokens[0].text, code: block('js'), shown: block('text'), tables };
  });
const symptoms = sections.filter(({ code }) => code);

/** A section's tests, which have the names that the page imports, and this agent. It reports its own tool calls. */
function loadTests(code, agent) {
  const tests = [];
  const collect = (...args) => tests.push(args.at(-1));
  collect.for = (cases) => (_, run) => tests.push(...cases.map((each) => () => run(each)));
  const imported = /import \{(.*)\} from 'hotato'/.exec(setUp.code)[1];
  new Function('api', 'agent', 'evidence', 'test', 'expect', `const {${imported}} = api;\n${code}`)(
    api,
    agent,
    undefined,
    collect,
    expect,
  );
  expect(tests).not.toEqual([]);
  return tests;
}

test('the table lists every symptom, and each has agents to try its test on', () => {
  const headings = symptoms.map(({ heading }) => heading);
  expect(top.tables[0].rows.map(([{ tokens }]) => tokens[0].text)).toEqual(headings);
  expect(Object.keys(COMPLAINTS)).toEqual(headings);
});

describe.for(symptoms)('$heading', ({ heading, code, shown }) => {
  test('the test passes an agent without the fault', async () => {
    for (const run of loadTests(code, await COMPLAINTS[heading].healthy())) await run();
  });

  test('and fails one with it, for that reason', async () => {
    const messages = [];
    for (const [create, reason] of COMPLAINTS[heading].faulty)
      for (const run of loadTests(code, await create())) {
        messages.push(
          await run().then(
            () => 'It passed.',
            ({ message }) => message,
          ),
        );
        expect(messages.at(-1)).toMatch(reason);
      }
    if (shown) expect(messages[0]).toContain(shown);
  });
});

const PROBLEMS = {
  'To stop sooner': 'slow-yield',
  'To keep talking': 'false-stop',
  'To ignore echo': 'echo',
  'To wait longer': 'early-start',
  'To answer sooner': 'slow-response',
};
const DIRECTIONS = { raise: 'raise', 'turn on': 'raise', set: 'raise', lower: 'lower' };

/** Each setting that a cell names, after the way that the last verb before it moves it. */
function readAdjustments(cell) {
  let direction = '';
  return [...cell.matchAll(/\b(raise|turn on|set|lower)\b|`(.+?)`/gi)].flatMap(([, verb, path]) => {
    if (verb) direction = DIRECTIONS[verb.toLowerCase()];
    return path ? `${direction} ${path}` : [];
  });
}

test.for(Object.entries(PROBLEMS))('the table "%s" has the settings that a failure advises', ([title, problem]) => {
  const { rows } = symptoms.flatMap(({ tables }) => tables).find(({ header }) => header[1].text === title);
  const shown = rows.map(([stack, change]) => [stack.text.toLowerCase(), readAdjustments(change.text)]);
  const advised = STACKS.filter((stack) => stack !== 'generic').map((stack) => [
    stack,
    adviseOn(problem, stack).knob.settings.map(({ direction, path }) => `${direction} ${path}`),
  ]);
  expect(Object.fromEntries(shown)).toEqual(Object.fromEntries(advised));
});
