import { counted, oneLine, paragraphs, writeFile } from '@hotato/base';
import { readEvidence } from '@hotato/conversation';
import type { Trace } from '@hotato/core';
import { HEADER } from '@hotato/report';
import type { Command } from 'commander';
import type { Outcome } from '../../command.js';
import { refuseExisting, refuseOverwritingInput } from '../../output/overwriting.js';

export interface OutputFlags {
  readonly out: string;
  readonly includeText?: boolean;
  readonly force?: boolean;
}

export function addOutputFlags(command: Command): Command {
  return command
    .requiredOption('--out <file>', 'the file to write')
    .option('--include-text', 'keep what was said, and prompts and completions')
    .option('--force', 'replace the file if it exists');
}

export function convert(kind: string, source: string, flags: OutputFlags, render: (trace: Trace) => string): Outcome {
  const { out, includeText = false, force } = flags;
  refuseOverwritingInput(out, [source]);
  refuseExisting([out], force);
  const trace = readEvidence({ trace: source }).trace as Trace;
  writeFile(out, render(trace));

  const spans = trace.spans.length;
  const toolCalls = trace.spans.filter(({ type }) => type === 'tool_call').length;
  return {
    exitCode: 0,
    json: () => ({ ...HEADER, kind, path: out, spans, tool_calls: toolCalls, include_text: includeText, exit_code: 0 }),
    text: () =>
      paragraphs(
        oneLine(`Wrote ${out}: ${counted(spans, 'span')}, with ${counted(toolCalls, 'tool call')}.`),
        !includeText &&
          "Transcript text is left out; --include-text keeps it. Tools' arguments and results are kept, so read them before you share the file.",
      ),
  };
}
