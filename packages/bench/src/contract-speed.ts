import { join } from 'node:path';
import { loadCall } from '@hotato/api';
import { createContract, folderFor } from '@hotato/contracts';
import { labelOf, packageFile } from '@hotato/core';
import { buildSuite, type LabelledCall, renderCall } from '@hotato/corpus';
import { CLI, compare, type Row, ratioRow } from './measure.js';

const CONTRACTS = 200;
const CLIP_SEC = 8;

/** Clips of 16 kHz stereo, no two alike, of which about half fail. */
function writeContracts(root: string): string[] {
  const calls = [...buildSuite('barge-in'), ...buildSuite('barge-in-defects')];
  return Array.from({ length: CONTRACTS }, (_, at) => {
    const { script, label } = calls[at % calls.length] as LabelledCall;
    const wav = renderCall({ ...script, durationSec: CLIP_SEC, line: { ...script.line, hissDb: -35 - at / 20 } });
    const id = `moment-${at}`;
    const folder = folderFor(id, root);
    createContract(folder, loadCall(wav), {
      id,
      label: { ...labelOf(label), at: label.caller_onset_sec as number },
      clip: false,
      preSec: 0,
      postSec: 0,
    });
    return join(folder, 'audio', 'event.wav');
  });
}

export function contractSpeed(folder: string): Row[] {
  const root = join(folder, 'contracts');
  const { floor, verify } = compare({
    floor: [packageFile('packages/bench/probes/read-and-hash.cjs'), ...writeContracts(root)],
    verify: [CLI, 'contract', 'verify', root, '--format', 'json'],
  });
  return [ratioRow(`\`contract verify\` on ${CONTRACTS} contracts`, verify.seconds, floor.seconds, 'read and hash', 4)];
}
