import { basename } from 'node:path';
import { portablePath } from '@hotato/base';
import { buildResult, type Call, type Label, readingAhead, type ScoreOptions, scoreCall } from '@hotato/core';
import { type Finding, fromResult, named } from '@hotato/findings';

/** One recording, with a label. */
export interface CallSource extends ScoreOptions {
  readonly kind: 'call';
  /** Its files, which are hashed while `open` reads them. */
  readonly paths: readonly string[];
  readonly label: Label;
  open(): Call;
}

export function checkCall({ paths, label, open, echoGate = false }: CallSource): Finding {
  const [path = ''] = paths;
  const id = basename(path);
  const result = readingAhead(paths, () => {
    const call = open();
    return buildResult({ id, title: id }, call, scoreCall(call, label, { echoGate }));
  });
  const variant = `${portablePath(path)}, ${label.expect}${label.at === undefined ? '' : ` at ${label.at} s`}`;
  return named(
    { source: 'fixture', name: `fixture:${id}`, id, title: id, variant },
    fromResult(result, 'recording', { echoGate }),
  );
}
