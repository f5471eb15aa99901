import { join } from 'node:path';
import {
  HotatoError,
  oneLine,
  paragraphs,
  quoteCommand,
  reportProgress,
  shellPath,
  shellWord,
  writeJson,
} from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { decodingOnce, resolveThresholds, type Severity } from '@hotato/core';
import { renderScan, toScanJson } from '@hotato/report';
import { CallPages, type Page, renderPageMarkdown, toScanPage } from '@hotato/report/html';
import type { ScanJson } from '@hotato/schema';
import {
  type Autopsy,
  type CallFile,
  DecodedWorst,
  findCalls,
  listAudioPaths,
  readTotals,
  recordScan,
  scanCalls,
} from '@hotato/triage';
import { type CommandDefinition, INCIDENT_CODES, type Outcome } from '../../command.js';
import { addAudioFlags, namesChannels } from '../../flags/call.js';
import { addSpeakerFlags, speakersFrom, spellSpeakers } from '../../flags/speakers.js';
import {
  addTranscribeFlags,
  spellTranscribing,
  type TranscribeFlags,
  transcriberFrom,
} from '../../flags/transcribe.js';
import { savePage } from '../../output/result-files.js';
import {
  addTriageFlags,
  checkReportPath,
  chooseExitCode,
  describeSaved,
  explainDoubtAtGate,
  inputFrom,
  pinFlagsFor,
  saveAutopsy,
  spellReading,
  type TriageFlags,
  toCallFile,
} from './shared.js';

type Flags = TriageFlags & TranscribeFlags;

export const scan: CommandDefinition<Flags> = {
  name: 'scan',
  summary: 'find the worst moments in a folder of recorded calls',
  details:
    'It examines every recording under the folder as autopsy does, and ranks the incidents of all of them in one report.',
  examples: ['scan calls', 'scan calls --fail-on critical'],
  formats: ['md'],
  exitCodes: INCIDENT_CODES,
  schema: 'scan.schema.json',
  configure(command) {
    addTriageFlags(addTranscribeFlags(addAudioFlags(command.argument('[dir]', 'a folder of recordings'))));
    addSpeakerFlags(command);
  },
  run(flags, [named]) {
    const input = inputFrom(flags, named);
    if (!input)
      throw new HotatoError('missing_input', `Name a folder of recordings, as in ${quoteCommand('scan calls')}.`);
    return typeof input === 'string' ? scanFolder(input, flags) : scanFolder(input.caller, flags, [input]);
  },
};

export const analyze: CommandDefinition<Flags> = {
  ...scan,
  name: 'analyze',
  summary: 'the same as scan',
  details: undefined,
  examples: [],
};

export async function scanFolder(
  root: string,
  flags: Flags,
  inputs: readonly CallFile['input'][] = findCalls(root),
): Promise<Outcome> {
  const audio = new DecodedWorst();
  try {
    return await scanInputs(root, flags, inputs, audio);
  } finally {
    audio.close();
  }
}

async function scanInputs(
  root: string,
  flags: Flags,
  inputs: readonly CallFile['input'][],
  audio: DecodedWorst,
): Promise<Outcome> {
  const { out } = flags;
  // A wrong threshold is one error, not one for each file.
  resolveThresholds(flags.threshold);
  const speakers = speakersFrom(flags);
  const files = inputs.map((input) => ({ ...toCallFile(input, flags), speakers }));
  checkReportPath(flags, files.flatMap(listAudioPaths));
  // Before the scan, whose own JSON may replace it.
  const base = flags.base === undefined ? undefined : readTotals(flags.base, 'scan');
  const pinFlags = pinFlagsFor(out);
  const pagePath = flags.html ?? join(out, 'scan.html');
  const pages = new CallPages(pagePath, { pinFlags });
  const found = await scanCalls(root, files, {
    addWords: transcriberFrom(flags)?.addWords,
    onCall(examined) {
      const autopsy = examined.incidents.length > 0 ? saveAutopsy(examined, out) : examined;
      pages.add(autopsy, spellAutopsy(autopsy, flags));
      return autopsy;
    },
    onDecoded: (autopsy, decoded) => audio.offer(autopsy, decoded),
    onProgress: (done) => reportProgress(`Scanning: ${done} of ${inputs.length}`),
  });
  const trend = recordScan(found, out);
  const { calls, kinds, unreadable } = found;
  const total = (severity: Severity): number => Object.values(kinds).reduce((sum, counts) => sum + counts[severity], 0);
  const isOrderInDoubt = found.order.looksSwapped && !namesChannels(flags);
  const exitCode = chooseExitCode(
    flags,
    { critical: total('critical'), warning: total('warning') },
    {
      isEmpty: calls.every(({ mode, unscored }) => mode === 'stereo' && unscored !== null),
      isComplete: !isOrderInDoubt && unreadable.length === 0 && calls.every(({ unscored }) => unscored === null),
    },
  );
  const hasMix = calls.some(({ mode }) => mode === 'mono');
  const ingestArgs = flags.caller
    ? undefined
    : [shellPath(root), ...spellReading(flags), ...spellSpeakers(flags)].join(' ');
  const page = (): Page => toScanPage(found, trend, { pinFlags, base, ingestArgs, pagePath, findUrl: pages.findUrl });
  const reportPath = decodingOnce(() => savePage(pagePath, page), audio.all);
  if (reportPath) pages.removeOthers();
  if (reportPath && pages.failure)
    console.error(`hotato: Some calls have no page of their own. ${oneLine(pages.failure)}`);
  const json: ScanJson = {
    ...toScanJson(found, trend),
    autopsy_dir: out,
    report_path: reportPath,
    exit_code: exitCode,
  };
  const path = join(out, 'scan.json');
  writeJson(path, json);
  return {
    exitCode,
    json: () => json,
    text: () =>
      paragraphs(
        renderScan(found, trend, pinFlags),
        explainDoubtAtGate(exitCode, flags, { hasMix, isOrderInDoubt }),
        describeSaved(path, reportPath),
      ),
    markdown: () => renderPageMarkdown(page()),
  };
}

function spellAutopsy({ file: { input }, attribution }: Autopsy, flags: Flags): string {
  const audio =
    typeof input === 'string'
      ? shellPath(input)
      : `--caller ${shellWord(input.caller)} --agent ${shellWord(input.agent)}`;
  const speakers = attribution ? spellSpeakers(flags) : [];
  return hotatoCommand(['autopsy', audio, ...spellReading(flags), ...speakers, ...spellTranscribing(flags)].join(' '));
}
