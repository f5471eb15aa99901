import { oneLine, paragraphs, section } from '@hotato/base';
import type { Applied } from '@hotato/ladder';
import { describeChange } from './names.js';

export function renderClone({ clone, reason, next, honest }: Applied): string {
  if (!clone) return paragraphs(`No copy was made. ${reason}`, next.join('\n'));
  const { id, name, based_on_source_id: original, changes, shared, read_source: read, create } = clone;
  const copy = `"${oneLine(name)}", a copy of ${original}`;
  return paragraphs(
    section(id ? `Made ${copy}. Its id is ${id}.` : `This would make ${copy}.`, changes.map(describeChange)),
    !id &&
      section(
        'Nothing was sent. It would send:',
        [read, create].map(({ method, url }) => `${method} ${url}`),
      ),
    section('Before you call the copy:', shared),
    [honest, ...next].join('\n'),
  );
}
