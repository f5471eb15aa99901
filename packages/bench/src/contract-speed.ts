import { join } from 'node:path';
import { loadCall } from '@hotato/api';
import { createContract, folderFor } from '@hotato/contracts';
import { extractLabel } from '@hotato/core';
import { variedClips } from './calls.js';
import { type BenchRow, CLI, READ_AND_HASH, ratioRow, timeInTurn } from './measure.js';

const CONTRACTS = 200;

function writeContracts(root: string): string[] {
  return Array.from(variedClips(CONTRACTS), ({ id, wav, label }) => {
    const folder = folderFor(id, root);
    createContract(folder, loadCall(wav), {
      id,
      label: { ...extractLabel(label), at: label.caller_onset_sec as number },
      clip: false,
      preSec: 0,
      postSec: 0,
    });
    return join(folder, 'audio', 'event.wav');
  });
}

export function contractSpeed(folder: string): BenchRow[] {
  const root = join(folder, 'contracts');
  const { floor, verify } = timeInTurn({
    floor: [READ_AND_HASH, ...writeContracts(root)],
    verify: [CLI, 'contract', 'verify', root, '--format', 'json'],
  });
  return [ratioRow(`\`contract verify\` on ${CONTRACTS} contracts`, verify.seconds, floor.seconds, 'read and hash', 3)];
}
