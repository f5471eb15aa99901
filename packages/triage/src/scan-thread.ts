import { parentPort } from 'node:worker_threads';
import { HotatoError } from '@hotato/base';
import { autopsyOf, type CallFile } from './autopsy.js';

parentPort?.on('message', (file: CallFile) => {
  try {
    parentPort?.postMessage(autopsyOf(file));
  } catch (error) {
    parentPort?.postMessage(
      error instanceof HotatoError ? error.message : `This is a bug in hotato; please report it. ${error}`,
    );
  }
});
