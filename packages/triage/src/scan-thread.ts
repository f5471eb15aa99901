import { decodingHere } from '@hotato/core';
import { type CallFile, listAudioPaths, performAutopsy } from './autopsy.js';
import { answerJobs, type Scanned } from './threads.js';

answerJobs(async (file: CallFile): Promise<Scanned> => {
  const [autopsy, decoded] = await decodingHere(listAudioPaths(file), () => performAutopsy(file));
  return { autopsy, decoded };
});
