import { join } from 'node:path';
import { exists, fingerprint, portablePath, writeFile } from '@hotato/base';
import type { CallerRole } from '@hotato/conversation';
import type { ScenarioFile } from '@hotato/schema';
import { toFileName } from '../evidence/save.js';

interface Played {
  readonly id: string;
  readonly role: CallerRole;
  readonly lines: readonly string[];
}

/** Writes the lines as a scenario. Its name comes from them, so that no other call's script is ever replaced. */
export function saveScript({ id, role, lines }: Played, folder = '.hotato/scripts'): string {
  const { stringify }: typeof import('yaml') = require('yaml');
  const scenario: ScenarioFile = {
    kind: 'hotato.scenario',
    version: 1,
    id,
    description: 'What a model said as it played the caller.',
    goal: role.goal,
    caller: { script: lines.map((say) => ({ say })) as ScenarioFile['caller']['script'] },
  };
  const path = join(folder, `${toFileName(id)}-${fingerprint(lines).slice(0, 8)}.scenario.yaml`);
  if (!exists(path)) writeFile(path, stringify(scenario));
  return portablePath(path);
}
