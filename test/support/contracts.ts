import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadCall } from '@hotato/api';
import { createContract } from '@hotato/contracts';
import { folderWith, interruption } from './index.js';

/** The folder of a new contract: a yield at 2 s. */
export function contractWith({
  stopAfter = 0.3,
  id = 'cut-in',
  parent = folderWith(),
  thresholds = {},
  label = {},
} = {}) {
  const folder = join(parent, `${id}.hotato`);
  const call = loadCall(interruption({ stopAfter }), { thresholds });
  createContract(folder, call, { id, label: { expect: 'yield', at: 2, ...label }, clip: true, preSec: 2, postSec: 6 });
  return folder;
}

/** A project whose one contract holds an agent that never stops. */
export function pinnedBug() {
  const cwd = folderWith();
  return { cwd, contract: contractWith({ stopAfter: null, parent: join(cwd, 'contracts') }) };
}

/** Changes one of a contract's JSON files, as a person would, without sealing it again. */
export function editContract(folder, change, name = 'contract.json') {
  const file = JSON.parse(readFileSync(join(folder, name), 'utf8'));
  change(file);
  writeFileSync(join(folder, name), JSON.stringify(file, null, 2));
  return folder;
}
