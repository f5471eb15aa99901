import { resolve } from 'node:path';
import { clipped, HotatoError, packageFile, parseJson, reportProgress } from '@hotato/base';
import { checkTurns, type FoundTurns, parseRttm, RTTM_TURN } from '@hotato/conversation';
import type { DiarizerExit } from './diarizer-keeper.js';

/** A program of the user's that says who speaks when. It is plain data, so that it can be sent to a thread. */
export interface Diarizer {
  /** The program and its arguments, or one module whose default export is a function. */
  readonly words: readonly string[];
  readonly timeoutSec: number;
  readonly egressOptIn?: boolean;
}

const MAX_OUTPUT_MB = 16;
const MAX_QUOTED = 300;
const MODULE = /\.[cm]?js$/;

/** A function runs in a process too, so that the limits hold for it. Its turns come on a pipe that it does not log to. */
const CALL_FUNCTION = `
const [, file, audio] = process.argv;
import(require('node:url').pathToFileURL(file))
  .then((loaded) => loaded.default(audio))
  .then((turns) => require('node:fs').createWriteStream('', { fd: 3 }).end(JSON.stringify(turns ?? null), () => process.exit()))
  .catch((error) => { console.error(String(error)); process.exit(1); });`;

/** The recording's path is the last argument, and no shell reads it. It is absolute, so it cannot pass for a flag. */
export function runDiarizer({ words, timeoutSec, egressOptIn }: Diarizer, audio: string): FoundTurns {
  const { spawnSync }: typeof import('node:child_process') = require('node:child_process');
  const [first = '', ...rest] = words;
  const isFunction = rest.length === 0 && MODULE.test(first);
  const command = isFunction ? [process.execPath, '-e', CALL_FUNCTION, resolve(first)] : words;
  const keeper = packageFile('dist', 'lib', 'triage', 'diarizer-keeper.js');
  reportProgress('Waiting for the diariser', { willBlock: true });
  const { error, output, ...kept } = spawnSync(process.execPath, [keeper, ...command, resolve(audio)], {
    cwd: process.cwd(),
    env: { ...process.env, HOTATO_EGRESS_OPT_IN: egressOptIn ? '1' : '0' },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe', 'pipe'],
    encoding: 'utf8',
    timeout: Math.ceil(timeoutSec * 1000),
    maxBuffer: MAX_OUTPUT_MB * 2 ** 20,
    windowsHide: true,
  });
  const fail = (what: string): HotatoError => new HotatoError('backend_unavailable', `The diariser ${what}`);
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  if (code === 'ETIMEDOUT') throw fail(`took over ${timeoutSec} s on ${audio}. Raise --diarizer-timeout.`);
  if (code === 'ENOBUFS') throw fail(`printed over ${MAX_OUTPUT_MB} MB. Make it print only the turns.`);
  const [, printed, complaints, returned, ended] = (output ?? []).map((text) => text?.trim() ?? '');
  const { errorCode = code, status, signal }: DiarizerExit = ended ? JSON.parse(ended) : kept;
  if (errorCode)
    throw fail(`could not be started (${errorCode}). Check the first word of --diarizer: no shell reads it.`);
  if (status !== 0) {
    const lastLine = complaints?.slice(complaints.lastIndexOf('\n') + 1);
    const ending = signal ?? `exit code ${status}`;
    throw fail(
      `ended with ${ending} on ${audio}. ${lastLine ? `It said: ${hideKeys(lastLine)}` : 'Run it by itself to see why.'}`,
    );
  }
  return isFunction
    ? { backend: 'function', turns: readList(returned || 'null', "The diariser's result") }
    : { backend: 'command', turns: readPrinted(printed as string, audio) };
}

const readList = (text: string, name: string): FoundTurns['turns'] => checkTurns(parseJson(text, name).value, name);

/** Libraries log to standard output, so what is no turn is passed over. */
function readPrinted(printed: string, audio: string): FoundTurns['turns'] {
  const name = "The diariser's output";
  if (/^\[\s*[{\]]/.test(printed)) return readList(printed, name);
  const lines = printed.split('\n').map((line) => (RTTM_TURN.test(line) ? line : ''));
  if (lines.some(Boolean)) return parseRttm(lines.join('\n'), name, audio);
  throw new HotatoError(
    'backend_unavailable',
    `The diariser printed no turns for ${audio}. Make it print RTTM, or a JSON list of { speaker, start, end }.`,
  );
}

/** A library's error may quote the key that it was given. */
const hideKeys = (line: string): string =>
  clipped(line.replace(/(?=[\w-]{0,200}\d)[\w-]{20,}|\b(hf|sk)[_-][\w-]+/g, '…'), MAX_QUOTED);
