import { decodingHere } from '@hotato/core';
import { autopsyOf, type CallFile, pathsOf } from './autopsy.js';
import { answerJobs, type Scanned } from './threads.js';

answerJobs(async (file: CallFile): Promise<Scanned> => {
  const [autopsy, decoded] = await decodingHere(pathsOf(file), () => autopsyOf(file));
  return { autopsy, decoded };
});
