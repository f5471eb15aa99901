import { join } from 'node:path';
import { writeFile } from '@hotato/base';
import { demoCalls, renderCall } from '@hotato/corpus';
import type { LabelFile } from '@hotato/schema';

interface Written {
  readonly folder: string;
  readonly calls: readonly { readonly label: LabelFile; readonly path: string }[];
}

export const demoFolderIn = (out: string): string => join(out, 'demo');

/** They are files, so that every command in the output can be run on them. */
export function writeDemoCalls(out: string, take: 'before' | 'after'): Written {
  const folder = join(demoFolderIn(out), take);
  const calls = demoCalls().map((call) => {
    const path = join(folder, `${call.label.id}.wav`);
    writeFile(path, renderCall(call[take]));
    return { label: call.label, path };
  });
  return { folder, calls };
}
