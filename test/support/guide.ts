import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { addFiles, hotato } from './index.js';
import { blocksOf, commandsOf } from './markdown.js';
import { projectWith, shell } from './project.js';
import { steppedAgent } from './stepped-agent.js';

/** Where every page has the reader's agent. */
const AGENT_ADDRESS = /ws:\/\/127\.0\.0\.1:3000(\/media)?/g;
const URLS = /\b(?:ws|http)s?:\/\/[^\s'"`]+/g;

/** Any other command must be listed in `skip`, so that no new line of a page goes untested, or out to the network. */
const RUNNABLE = /^(\w+=\S+ )*(npx (hotato|vitest|jest)|npm test|node|cat|cp|echo|ls|mkdir|mv|git (add|commit))( |$)/;
const NEEDS_SHELL = /[|<>;$`]/;

/** The file that a block is saved as: `json file=orders.json` on its fence, or a first line such as `// agent.test.js`. */
const findFileName = ({ language = '', text }) =>
  (/ file=(\S+)/.exec(language) ?? /^ ?(?:\/\/|#) ([\w./-]+\.\w+)\n/.exec(text))?.[1];

const asTest = (code) =>
  /^import /m.test(code)
    ? code
    : `import 'hotato/vitest'; import { loadCall } from 'hotato'; import { expect, test } from 'vitest';
       test('a fragment', async () => {\n${code}\n});`;

/** The shell itself takes off the quotes and expands the patterns. */
const splitWords = (line, cwd) =>
  execFileSync('sh', ['-c', `printf '%s\\0' ${line}`], { cwd, encoding: 'utf8' })
    .split('\0')
    .slice(0, -1);

/** In what is shown, "…" stands for whatever was cut. */
export function expectPrinted(printed, shown) {
  let rest = printed.replace(/ +$/gm, '');
  for (const part of shown.split(/\s*…\s*/)) {
    expect(rest).toContain(part);
    rest = rest.slice(rest.indexOf(part) + part.length);
  }
}

/** Replaces each run of "-" lines by the "+" lines that follow it. */
function applyDiff(source, diff) {
  const changes = [...`${diff}\n`.matchAll(/((?:^-.*\n)+)((?:^\+.*\n)*)/gm)];
  expect(changes, diff).not.toEqual([]);
  return changes.reduce((changed, [, ...sides]) => {
    const [before, after] = sides.map((lines) => lines.replace(/^[-+]/gm, '').trim());
    expect(changed).toContain(before);
    return changed.replace(before, () => after);
  }, source);
}

/**
 * Does what a page says, block by block, in a project that has hotato and both runners installed.
 *
 * - `sh`: each command must exit 0, or 1 or 2 if its comment begins with "exits 1" or "exits 2".
 * - `text`: it must be part of what the shell block before it printed.
 * - A block that names a file is saved as that file or, if it is a `diff`, changes it.
 * - `js` and `ts` that name no file are tests, or the bodies of tests. One Vitest runs them all at the end.
 *
 * @param options.files What the page takes the reader to have. Or give `cwd`, a folder that is ready.
 * @param options.skip Patterns for the commands and blocks that are not run. Each must match something.
 * @param options.agent Gives what stands at the page's agent address for a step, `{ text, comment, status }`:
 *   a started agent, `{ url }`, or else a behaviour for `steppedAgent`.
 * @param options.prepare Is awaited before each command and block, with the step and the folder. It may return other text to use.
 * @param options.mask Takes out what differs from run to run, both from the output and from the page.
 * @param options.inProcess With false, `npx hotato` starts the packed build, as a call in real time needs.
 */
export async function followGuide(page, options = {}) {
  const { files = {}, cwd = projectWith(files), env = {}, skip = [], inProcess = true } = options;
  const { agent, prepare = () => {}, mask = (text) => text } = options;
  const [runs, tests, unusedSkips] = [[], {}, new Set(skip)];

  const isSkipped = (text) => {
    const patterns = skip.filter((pattern) => pattern.test(text));
    for (const pattern of patterns) unusedSkips.delete(pattern);
    return patterns.length > 0;
  };

  const localise = async (step) => {
    const text = (await prepare(step, cwd)) ?? step.text;
    if (!agent || !text.match(AGENT_ADDRESS)) return text;
    const given = await agent(step);
    if (given?.url) return text.replace(AGENT_ADDRESS, `${new URL(given.url).origin}$1`);
    return text.replace(AGENT_ADDRESS, (await steppedAgent(given)).url);
  };

  const run = async (command, status) => {
    expect(command, 'Run it in `prepare`, or list it in `skip`').toMatch(RUNNABLE);
    const strangers = (command.match(URLS) ?? []).filter((url) => !/\/\/127\.0\.0\.1:(?!3000\b)/.test(url));
    expect(strangers, 'A test may call only the servers that it starts').toEqual([]);
    const variables = { CI: '', HOTATO_FLEET_HOME: join(cwd, 'fleet'), ...env };
    const done =
      inProcess && command.startsWith('npx hotato ') && !NEEDS_SHELL.test(command)
        ? await hotato(splitWords(command, cwd).slice(2), cwd, variables)
        : await shell(command, cwd, variables);
    expect(done.status, `${command}\n${done.output}`).toBe(status);
    runs.push({ command, ...done });
    return done.output;
  };

  let printed = '';
  for (const [at, block] of blocksOf(page).entries()) {
    const [language, file] = [block.language?.split(' ')[0], findFileName(block)];
    if (language === 'sh') {
      printed = '';
      for (const { command, comment } of commandsOf(block)) {
        const status = Number(/^exits ([12])/.exec(comment)?.[1] ?? 0);
        if (!isSkipped(command)) printed += await run(await localise({ text: command, comment, status }), status);
      }
      continue;
    }
    if (isSkipped(block.text)) continue;
    const step = { text: block.text, comment: '', status: 0 };
    if (file && language === 'diff')
      addFiles(cwd, { [file]: applyDiff(readFileSync(join(cwd, file), 'utf8'), await localise(step)) });
    else if (file) addFiles(cwd, { [file]: `${await localise(step)}\n` });
    else if (language === 'text') expectPrinted(mask(printed), mask(block.text));
    else if (language === 'js' || language === 'ts')
      tests[`shown/${at}.test.${language}`] = asTest(await localise(step));
  }

  const count = Object.keys(tests).length;
  addFiles(cwd, tests);
  if (count > 0) expect(await run('npx vitest run shown', 0)).toMatch(new RegExp(`Test Files +${count} passed`));
  expect([...unusedSkips], 'These patterns of `skip` match nothing').toEqual([]);
  expect(runs, 'Nothing on the page was run').not.toEqual([]);
  return { cwd, runs };
}
