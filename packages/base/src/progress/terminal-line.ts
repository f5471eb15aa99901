import { packageFile } from '../package-files.js';
import { SharedLine } from './shared-line.js';

export interface TerminalLine {
  show(text: string): void;
  close(): void;
}

/** A thread draws the line, so that it keeps counting while this one is busy. Whatever else is printed erases it first. */
export function openTerminalLine(startMs: number): TerminalLine {
  const { Worker }: typeof import('node:worker_threads') = require('node:worker_threads');
  const line = new SharedLine();
  const thread = new Worker(packageFile('dist', 'lib', 'base', 'progress-thread.js'), {
    workerData: { state: line.state, startMs },
  });
  // Progress is not worth a verdict.
  thread.on('error', () => {}).unref();

  let isOpen = true;
  for (const stream of [process.stdout, process.stderr].filter(({ isTTY }) => isTTY)) {
    const write = stream.write.bind(stream) as (...args: unknown[]) => boolean;
    stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      if (!isOpen) return write(chunk, ...rest);
      line.hide();
      const result = write(chunk, ...rest);
      // Drawing would wipe out a line that is not finished.
      if (String(chunk).endsWith('\n')) line.allow();
      return result;
    };
  }

  const close = (): void => {
    isOpen = false;
    line.hide();
    process.off('exit', close);
    void thread.terminate();
  };
  process.on('exit', close);
  return { show: (text) => thread.postMessage(text), close };
}
