import { fstatSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { oneLine } from '../wording.js';
import { openTerminalLine, type TerminalLine } from './terminal-line.js';

interface Watched {
  readonly startMs: number;
  readonly isOnTerminal: boolean;
  loggedMs: number;
  /** What the work last said of itself. */
  text?: string;
  line?: TerminalLine;
}

/** Work that ends sooner does not pay for the thread that draws. */
const QUICK_MS = 400;
/** A file of this size may block the main thread for seconds. Compressed audio and JSON take far longer than WAV does. */
const SLOW_BYTES = { wav: 50e6, other: 0.5e6 };
/** Some CI services end a job that has printed nothing for a few minutes. */
const LOGGED_EVERY_MS = 60_000;

/** A process has one terminal, so it shows one piece of work. */
let watched: Watched | undefined;

/** Runs a command's work. Once that takes over a second, a terminal shows a line of progress, which is erased at the end. */
export async function withProgress<T>(work: () => T | Promise<T>): Promise<T> {
  const startMs = Date.now();
  watched = { startMs, loggedMs: startMs, isOnTerminal: isOnTerminal() };
  const timer = watched.isOnTerminal ? setTimeout(draw, QUICK_MS).unref() : undefined;
  try {
    return await work();
  } finally {
    clearTimeout(timer);
    stopProgress();
  }
}

/** Some CI services give a job a terminal, and keep all that is drawn on it. Node sets up `process.stderr` only when it is read. */
const isOnTerminal = (): boolean =>
  !process.env.CI && process.env.TERM !== 'dumb' && fstatSync(2).isCharacterDevice() && process.stderr.isTTY === true;

/** For a command that goes on to wait for its user or for clients. */
export function stopProgress(): void {
  watched?.line?.close();
  watched = undefined;
}

/**
 * Says how far the work is. It does nothing outside `withProgress`, as in a user's test. Set `willBlock` before a
 * synchronous step that may take seconds, since no timer fires during it.
 */
export function reportProgress(text: string, { willBlock = false } = {}): void {
  if (!watched) return;
  const nowMs = Date.now();
  watched.text = text;
  if (watched.isOnTerminal) {
    if (willBlock || watched.line || nowMs - watched.startMs >= QUICK_MS) draw();
  } else if (nowMs - watched.loggedMs >= LOGGED_EVERY_MS) {
    watched.loggedMs = nowMs;
    process.stderr.write(`${oneLine(text)}\n`);
  }
}

/** Every file is opened through `withFile`, which calls this. So synchronous work that reports nothing is shown too. */
export function noticeReading(path: string): void {
  if (!watched?.isOnTerminal || watched.line) return;
  if (isSlowToRead(path)) draw(`Working on ${basename(path)}`);
  else if (Date.now() - watched.startMs >= QUICK_MS) draw();
}

function isSlowToRead(path: string): boolean {
  try {
    return statSync(path).size >= SLOW_BYTES[/\.wav$/i.test(path) ? 'wav' : 'other'];
  } catch {
    // The read itself says what is wrong.
    return false;
  }
}

function draw(fallback?: string): void {
  if (!watched) return;
  watched.line ??= openTerminalLine(watched.startMs);
  const text = watched.text ?? fallback;
  if (text !== undefined) watched.line.show(oneLine(text));
}
