import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { HotatoError, withFile } from '@hotato/core';
import type { CallFile } from './autopsy.js';

const AUDIO = /\.(wav|wave|rf64|mp3|ogg|oga|opus|webm|flac|m4a|mp4)$/i;
/** Hidden files include the `._` twins that macOS leaves. Contracts hold clips, not calls. */
const SKIPPED = /^\.|^(node_modules|hotato-output|__MACOSX)$|\.hotato$/;
const CALLER_FILE = /(?<=^|[._-])caller(?=\.\w+$)/;

/** The recordings at or under a folder, in order of name. `x.caller.wav` and `x.agent.wav` are one call. */
export function findCalls(root: string): CallFile['input'][] {
  if (withFile('read', root, () => statSync(root)).isFile()) return [root];
  const calls = callsUnder(root);
  if (calls.length > 0) return calls;
  throw new HotatoError(
    'missing_input',
    `${root} holds no recordings. Name a folder of WAV, MP3, Ogg, WebM, FLAC or M4A files.`,
  );
}

export function callsUnder(folder: string): CallFile['input'][] {
  const entries = withFile('read', folder, () => readdirSync(folder, { withFileTypes: true }))
    .filter(({ name }) => !SKIPPED.test(name))
    .sort((one, other) => (one.name < other.name ? -1 : 1));
  const names = new Set(entries.map(({ name }) => name));
  const twins = new Map(
    [...names].flatMap((name) => {
      const agent = name.replace(CALLER_FILE, 'agent');
      return agent !== name && names.has(agent) ? [[name, agent] as const] : [];
    }),
  );
  const paired = new Set(twins.values());
  return entries.flatMap((entry): CallFile['input'][] => {
    const [path, agent] = [join(folder, entry.name), twins.get(entry.name)];
    if (entry.isDirectory()) return callsUnder(path);
    if (!AUDIO.test(entry.name) || paired.has(entry.name)) return [];
    return [agent ? { caller: path, agent: join(folder, agent) } : path];
  });
}
