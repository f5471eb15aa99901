// Makes the pictures in docs/images again, from the built command line. It needs chromium, ffmpeg and an emoji font.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BANK_LINES, findEnd, nextCut, type PlacedClip, renderCall } from '@hotato/corpus';
import { marked } from 'marked';
import { chromium, type Page } from 'playwright-core';

const BIN = resolve('dist/lib/cli/bin.js');
const FOLDER = resolve('.tmp/pictures');
const TOKEN = randomUUID();
/** An environment of its own keeps your signing key and your workspace out of the pictures. */
const IN_FOLDER = { cwd: FOLDER, env: { PATH: process.env.PATH, HOME: FOLDER, HOTATO_SERVE_TOKEN: TOKEN } };
const PATIENCE_MS = 120_000;
const PALETTE = 'split[a][b];[a]palettegen=reserve_transparent=0[colours];[b][colours]paletteuse=dither=none';
const LIKE_GITHUB = `
  body { margin: 8px; padding: 0 16px; border: 1px solid #d1d9e0; border-radius: 6px; font: 14px/1.5 sans-serif; color: #1f2328 }
  table { border-collapse: collapse } td, th { padding: 6px 13px; border: 1px solid #d1d9e0; text-align: left }
  code, pre { background: #f6f8fa; border-radius: 6px; font-size: 12px } pre, details { margin: 16px 0 } pre { padding: 16px }`;

const write = (name: string, content: string | Buffer): void => writeFileSync(join(FOLDER, name), content);
const toUrl = (name: string): string => pathToFileURL(join(FOLDER, name)).href;

/** Exit code 1 is expected, since every picture shows a failure. */
function hotato(command: string, nodeFlags: string[] = []): void {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...nodeFlags, BIN, ...command.split(' ')], IN_FOLDER);
  if (status !== 0 && status !== 1) throw new Error(`hotato ${command} failed:\n${stdout}${stderr}`);
}

/** Runs a command against an agent in the command's own process. `habits` is source code for `variedAgent`. */
function callAgent(command: string, habits: string): void {
  const agent = `variedAgent({ replies: [[7], [7], [7]], ${habits} })`;
  write('agent.mjs', `import { variedAgent } from '@hotato/live/testing'; globalThis.agent = ${agent};`);
  write('hotato.config.js', 'export default { agent: globalThis.agent };');
  hotato(`${command} --live`, ['--import=tsx', '--import=./agent.mjs']);
}

/** Writes a call and its transcript. The caller cuts in at 7 s, and the agent stops 1.5 s later. */
function writeCall(): void {
  const reply = { clip: 'agent-hours', at: 4.4 };
  const caller = [
    { clip: 'opening-hours', at: 1.6 },
    { clip: 'wait-hold-on', at: 7 },
    { clip: 'just-thursday', at: 12.5 },
  ];
  const agent = [
    { ...reply, until: nextCut(reply, 8.5) },
    { clip: 'agent-reply', at: 10.4 },
    { clip: 'agent-order', at: 16.6 },
  ];
  const toSegments = (role: string, lines: PlacedClip[]): object[] =>
    lines.map((line) => ({ role, text: BANK_LINES[line.clip]?.text, start: line.at, end: findEnd(line) }));
  write('call.wav', renderCall({ durationSec: 25, caller, agent }));
  write('call.json', JSON.stringify([...toSegments('caller', caller), ...toSegments('agent', agent)]));
}

/** Saves the page from its top to just below the element `last`, or else what the window shows. */
async function save(page: Page, name: string, last?: string): Promise<void> {
  const bottom = last && (await page.$eval(last, (element) => element.getBoundingClientRect().bottom + scrollY));
  const clip = bottom ? { x: 0, y: 0, width: page.viewportSize()?.width ?? 0, height: bottom + 8 } : undefined;
  const input = await page.screenshot({ clip, fullPage: Boolean(clip) });
  execFileSync('ffmpeg', ['-v', 'error', '-y', '-i', '-', '-vf', PALETTE, `docs/images/${name}.png`], { input });
}

async function pictureReport(page: Page): Promise<void> {
  hotato('autopsy call.wav --transcript call.json --stack vapi --html report.html');
  await page.goto(toUrl('report.html'));
  await save(page, 'report', 'details[open]');
}

async function pictureCard(page: Page): Promise<void> {
  hotato('card call.wav#1 --out card.svg');
  await page.setViewportSize({ width: 1200, height: 630 });
  await page.goto(toUrl('card.svg'));
  await save(page, 'card');
}

/** Between the two runs, one check starts to fail, one is loosened until it passes, and one gets slower. */
async function pictureComment(page: Page): Promise<void> {
  for (const [turn, id] of ['refund-cutoff', 'transfer-request', 'wrong-date'].entries())
    hotato(`contract create --stereo call.wav --onset 7 --expect yield --turn ${turn} --id ${id} --out contracts`);
  callAgent('contract verify contracts --results base.json', 'stopAfter: ({ reply }) => [0.4, 1.2, 0.2][reply]');
  hotato('contract update contracts/transfer-request.hotato --max-time-to-yield 1.5');
  callAgent(
    'contract verify contracts --base base.json --pr-comment comment.md',
    'stopAfter: ({ reply }) => [1.4, 1.2, 0.8][reply]',
  );
  await page.setContent(
    `<!doctype html><style>${LIKE_GITHUB}</style>${await marked(readFileSync(join(FOLDER, 'comment.md'), 'utf8'))}`,
  );
  await save(page, 'comment', 'body');
}

/** The agent of the guide to exploring, which does not listen in its second reply. */
async function pictureExplore(page: Page): Promise<void> {
  callAgent('explore --say opening-hours --say just-thursday --calls 30', 'isDeafNow: ({ reply }) => reply === 2');
  await page.goto(toUrl('hotato-output/explore.html'));
  await page.locator('[data-column=Middle] a.fail').click();
  await save(page, 'explore', '.map .panel');
}

async function pictureReview(page: Page): Promise<void> {
  const command = 'serve --demo --no-open --port 0 --reviewer dana --format json';
  const server = spawn(process.execPath, [BIN, ...command.split(' ')], {
    ...IN_FOLDER,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  try {
    const [printed] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(PATIENCE_MS) });
    await page.setViewportSize({ width: 1280, height: 900 });
    await page.goto(new URL(`/review?token=${TOKEN}`, JSON.parse(printed).url).href);
    await page.getByRole('button', { name: 'Play' }).first().waitFor();
    await save(page, 'review');
  } finally {
    server.kill();
  }
}

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
writeCall();
const browser = await chromium.launch({
  executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
});
try {
  for (const picture of [pictureReport, pictureCard, pictureComment, pictureExplore, pictureReview]) {
    const page = await browser.newPage({ viewport: { width: 940, height: 600 } });
    page.setDefaultTimeout(PATIENCE_MS);
    await picture(page);
  }
} finally {
  await browser.close();
}
