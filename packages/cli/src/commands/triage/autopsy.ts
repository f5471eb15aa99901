import { join } from 'node:path';
import { paragraphs } from '@hotato/base';
import { type Call, countBySeverity, decodingOnce, looksSwapped, readingAhead } from '@hotato/core';
import { renderAutopsy, toAutopsyJson } from '@hotato/report';
import { type Page, renderPageMarkdown, toAutopsyPage } from '@hotato/report/html';
import type { AutopsyJson } from '@hotato/schema';
import { type Autopsy, type CallFile, listAudioPaths, performAutopsy, readTotals, toSavedPath } from '@hotato/triage';
import { type CommandDefinition, INCIDENT_CODES, type Outcome } from '../../command.js';
import { addAudioFlags, namesChannels } from '../../flags/call.js';
import { addTraceFlags, type TraceFlags } from '../../flags/evidence.js';
import { openWithEvidence } from '../../flags/mono.js';
import { addMonoFlags, type MonoFlags } from '../../flags/speakers.js';
import { addTranscribeFlags, type TranscribeFlags, transcriberFrom } from '../../flags/transcribe.js';
import { savePage } from '../../output/result-files.js';
import { withTranscription } from '../../output/transcription.js';
import {
  addTriageFlags,
  checkReportPath,
  chooseExitCode,
  describeSaved,
  explainDoubtAtGate,
  pinFlagsFor,
  requireInput,
  saveAutopsy,
  type TriageFlags,
  toCallFile,
} from './shared.js';

type Flags = TriageFlags & TraceFlags & MonoFlags;

export const autopsy: CommandDefinition<Flags & TranscribeFlags> = {
  name: 'autopsy',
  summary: 'list what went wrong in one recorded call, worst first',
  details:
    'It finds incidents such as ignored interruptions, false stops, slow answers and dead air, and writes a report in which you can play each one. Give the id of an incident to pin.',
  examples: ['autopsy call.wav', 'autopsy --caller in.wav --agent out.wav --stack vapi'],
  formats: ['md'],
  exitCodes: INCIDENT_CODES,
  schema: 'autopsy.schema.json',
  configure(command) {
    addTriageFlags(addTranscribeFlags(addTraceFlags(addAudioFlags(command.argument('[file]', 'the recording')))));
    addMonoFlags(command);
  },
  async run(flags, [named]) {
    const input = requireInput('autopsy', flags, named);
    const transcriber = transcriberFrom(flags);
    const heard = await transcriber?.addWords(openWithEvidence(toCallFile(input, flags), flags));
    return withTranscription(runAutopsy(input, flags, heard), transcriber, heard);
  },
};

interface Examined extends Outcome {
  readonly call: Call;
  readonly found: Autopsy;
  readonly json: () => AutopsyJson;
}

/** `opened` is the file's call, if that is at hand. */
export function runAutopsy(input: CallFile['input'], flags: Flags, opened?: Call): Examined {
  return decodingOnce(() => examineAndSave(input, flags, opened));
}

function examineAndSave(input: CallFile['input'], flags: Flags, opened?: Call): Examined {
  const file = toCallFile(input, flags);
  checkReportPath(flags, [...listAudioPaths(file), flags.transcript, flags.trace, flags.rttm]);
  const base = flags.base === undefined ? undefined : readTotals(flags.base, 'autopsy');
  const { call, examined } = readingAhead(listAudioPaths(file), () => {
    const call = opened ?? openWithEvidence(file, flags);
    return { call, examined: performAutopsy(file, call) };
  });
  const found = saveAutopsy(examined, flags.out);
  const path = toSavedPath(found.id, flags.out);
  const pinFlags = pinFlagsFor(flags.out);
  const page = (): Page => toAutopsyPage(found, { pinFlags, base, words: flags });
  const reportPath = savePage(flags.html ?? join(flags.out, `${found.id}.html`), page);
  const { mode, incidents, refusal } = found;
  // Whoever gives a file for each party has named them.
  const isOrderInDoubt = typeof input === 'string' && looksSwapped(found) && !namesChannels(flags);
  const exitCode = chooseExitCode(flags, countBySeverity(mode === 'mono' ? [] : incidents), {
    isEmpty: mode === 'stereo' && refusal !== undefined && incidents.length === 0,
    isComplete: !refusal && !isOrderInDoubt,
  });
  return {
    call,
    found,
    exitCode,
    text: () =>
      paragraphs(
        renderAutopsy(found, pinFlags),
        explainDoubtAtGate(exitCode, flags, { hasMix: mode === 'mono', isOrderInDoubt }),
        describeSaved(path, reportPath),
      ),
    markdown: () => renderPageMarkdown(page()),
    json: () => ({ ...toAutopsyJson(found, flags.out), report_path: reportPath, exit_code: exitCode }),
  };
}
