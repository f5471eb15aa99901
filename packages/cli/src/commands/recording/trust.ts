import { renderTrust, toTrustJson } from '@hotato/report';
import type { TrustJson } from '@hotato/schema';
import { assessTrust } from '@hotato/triage';
import type { CommandDefinition } from '../../command.js';
import { givenLabelFrom } from '../../flags/call.js';
import { addTranscriptFlags, type TranscriptFlags } from '../../flags/evidence.js';
import { openWithEvidence } from '../../flags/mono.js';
import { addMonoFlags, type MonoFlags } from '../../flags/speakers.js';
import { addRecordingFlags, fileFrom, type RecordingFlags } from './shared.js';

export const trust: CommandDefinition<RecordingFlags & MonoFlags & TranscriptFlags> = {
  name: 'trust',
  summary: 'say whether a recording can be scored, and if not, why',
  exitCodes: { 0: 'it can be scored', 2: 'bad input, or it cannot be scored' },
  schema: 'trust.schema.json',
  configure(command) {
    addMonoFlags(addTranscriptFlags(addRecordingFlags(command)));
  },
  run(flags, [named]) {
    const label = givenLabelFrom(flags);
    const found = assessTrust(openWithEvidence(fileFrom('trust', flags, named), flags), label);
    const exitCode = found.refusal ? 2 : 0;
    return {
      exitCode,
      text: () => renderTrust(found),
      json: (): TrustJson => ({ ...toTrustJson(found), exit_code: exitCode }),
    };
  },
};
