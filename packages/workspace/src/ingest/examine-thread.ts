import { closeDecoded, decodingHere } from '@hotato/core';
import { answerJobs, listAudioPaths } from '@hotato/triage';
import { type ExamineJob, examineFile } from './examine.js';

answerJobs(async (job: ExamineJob) => {
  const [examined, decoded] = await decodingHere(listAudioPaths(job.file), () => examineFile(job));
  decoded.forEach(closeDecoded);
  return examined;
});
