import { indent, oneLine, paragraphs, section } from '@hotato/base';
import type { PatchFile, SourceEditJson } from '@hotato/schema';
import { describeChange } from './names.js';

function renderEdit({ file, line, snippet }: SourceEditJson): string {
  const place = [file, line].filter(Boolean).join(':');
  return oneLine(place ? `${place}: ${snippet}` : snippet);
}

export function renderPatch({ changes = [], artifact, reason, saa_pointer: pointer, next = [] }: PatchFile): string {
  const lines = artifact?.curl ?? artifact?.source_edits?.map(renderEdit).join('\n');
  return paragraphs(
    section('Change:', changes.map(describeChange)),
    lines && `${artifact?.note}\n${indent(lines)}`,
    reason && `There is no patch. ${oneLine(reason)}`,
    pointer?.what,
    next.join('\n'),
  );
}
