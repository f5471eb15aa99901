import { userInfo } from 'node:os';
import type { Store } from './store.js';
import { now, type Timestamp, toJson } from './tables/columns.js';

interface AuditEntry {
  readonly actor: string;
  /** Such as `call.ingest`. */
  readonly action: string;
  /** The id of what was changed. */
  readonly subject: string;
  /** In snake_case. The log outlives a deletion, so this never holds a caller's words or a file's name. */
  readonly detail?: Readonly<Record<string, unknown>>;
}

export interface LoggedEntry extends Required<AuditEntry> {
  readonly id: number;
  readonly at: Timestamp;
}

/** Call it inside the `change` that it records, so that neither is kept without the other. */
export async function audit({ db, workspace }: Store, { detail = {}, ...entry }: AuditEntry): Promise<void> {
  await db
    .insertInto('auditLog')
    .values({ workspace, at: now(), ...entry, detail: toJson(detail) })
    .execute();
}

/** Who a change is put down to when nobody is named. */
export function findLocalUser(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run as a user who has a number and no name.
    return `user ${process.getuid?.()}`;
  }
}
