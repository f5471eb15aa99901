import { exitCodeOfPull, isSaved, type Pull, type PulledCall } from '@hotato/platforms';
import type { PullJson } from '@hotato/schema';
import { HEADER } from './document.js';

export function toPullJson(pull: Pull): PullJson {
  const count = (wanted: PulledCall['status']): number => pull.calls.filter(({ status }) => status === wanted).length;
  return {
    ...HEADER,
    kind: 'pull',
    stack: pull.platform,
    dir: pull.folder,
    counts: { pulled: count('pulled'), kept: count('kept'), skipped: count('skipped'), failed: count('failed') },
    calls: pull.calls.map((call) => ({
      id: call.id,
      status: call.status,
      audio: isSaved(call) ? call.audio : null,
      mono: isSaved(call) ? call.isMono : null,
      reason: call.reason ?? null,
    })),
    list_error: pull.listError ?? null,
    exit_code: exitCodeOfPull(pull),
  };
}
