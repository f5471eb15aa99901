import { HEADER } from '@hotato/render';
import type { Proof } from '../prove.js';

/** schema/prove.schema.json */
export const toProofJson = ({ status, parts, exitCode }: Proof): object => ({
  ...HEADER,
  kind: 'prove',
  status,
  passed: status === 'pass',
  parts: parts.map((part) => ({
    kind: part.kind,
    source: part.source,
    status: part.status,
    checks: part.checks.map(({ id, status, evidence, reasons }) => ({ id, status, evidence, reasons })),
    warnings: part.warnings,
  })),
  exit_code: exitCode,
});
