import { realpathSync } from 'node:fs';
import { sep } from 'node:path';
import type { Verification } from '@hotato/contracts';
import { exists, HotatoError } from '@hotato/core';
import { HEADER, toVerificationJson } from '@hotato/report';

/** What `create`, `inspect` and `update` print: schema/contract-report.schema.json. */
export function toContractJson(kind: string, verification: Verification): object {
  const { id, folder, document } = verification.contract;
  const result = toVerificationJson(verification);
  return { ...HEADER, kind, id, dir: folder, contract: document.value, result, exit_code: 0 };
}

/** Replacing a folder deletes all that is in it. */
export function refuseReplacingInput(folder: string, inputs: readonly (string | undefined)[]): void {
  if (!exists(folder)) return;
  const inside = inputs.find(
    (input) => input && exists(input) && realpathSync(input).startsWith(realpathSync(folder) + sep),
  );
  if (inside)
    throw new HotatoError(
      'file_exists',
      `${inside} is inside ${folder}, and would be deleted. Copy it elsewhere first.`,
    );
}
