import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { exists, HotatoError, isInside } from '@hotato/base';
import type { Verification } from '@hotato/contracts';
import { HEADER, toVerificationJson } from '@hotato/report';
import type { ContractReportJson } from '@hotato/schema';

/** What `create`, `inspect` and `update` print. */
export function toContractJson(kind: ContractReportJson['kind'], verification: Verification): ContractReportJson {
  const { id, folder, document } = verification.contract;
  const result = toVerificationJson(verification);
  return { ...HEADER, kind, id, dir: folder, contract: document.value, result, exit_code: 0 };
}

/** Replacing a folder deletes all that is in it. */
export function refuseReplacingInput(folder: string, inputs: readonly (string | undefined)[]): void {
  if (!exists(folder)) return;
  const inside = inputs.find(
    (input) => input && exists(input) && isInside(realpathSync(folder), dirname(realpathSync(input))),
  );
  if (inside)
    throw new HotatoError(
      'file_exists',
      `${inside} is inside ${folder}, and would be deleted. Copy it elsewhere first.`,
    );
}
