import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { counted, exists, HotatoError, oneLine, paragraphs, quoteCommand, shellPath, writeFile } from '@hotato/base';
import { PARTS, prepareToSignAgain, readContract } from '@hotato/contracts';
import { readEvidence, toOtlpJson, toTraceJsonl } from '@hotato/conversation';
import type { Trace } from '@hotato/core';
import { listWarnings } from '@hotato/report';
import type { Command } from 'commander';
import { type CommandDefinition, type Outcome, TASK_CODES, toOutcome } from '../command.js';
import type { SignFlags } from '../flags/signing.js';
import { refuseExisting, refuseOverwritingInput } from '../output/overwriting.js';

interface OutputFlags {
  readonly out: string;
  readonly includeText?: boolean;
  readonly force?: boolean;
}

const PERSONAL =
  'A trace may hold personal data, and it goes wherever the contract goes. Read it before you commit it.';

function addOutputFlags(command: Command): Command {
  return command
    .requiredOption('--out <file>', 'the file to write')
    .option('--include-text', 'keep what was said, and prompts and completions')
    .option('--force', 'replace the file if it exists');
}

function convert(kind: string, source: string, flags: OutputFlags, render: (trace: Trace) => string): Outcome {
  const { out, includeText = false, force } = flags;
  refuseOverwritingInput(out, [source]);
  refuseExisting([out], force);
  const trace = readEvidence({ trace: source }).trace as Trace;
  writeFile(out, render(trace));

  const spans = trace.spans.length;
  const toolCalls = trace.spans.filter(({ type }) => type === 'tool_call').length;
  return toOutcome(
    { kind, path: out, spans, tool_calls: toolCalls, include_text: includeText },
    paragraphs(
      oneLine(`Wrote ${out}: ${counted(spans, 'span')}, with ${counted(toolCalls, 'tool call')}.`),
      !includeText &&
        "Transcript text is left out; --include-text keeps it. Tools' arguments and results are kept, so read them before you share the file.",
    ),
  );
}

export const traceIngest: CommandDefinition<OutputFlags & { readonly otel: string }> = {
  name: 'trace ingest',
  summary: "turn OpenTelemetry spans, or a platform's call record, into a hotato trace",
  exitCodes: TASK_CODES,
  configure(command) {
    addOutputFlags(
      command.requiredOption('--otel <file>', 'OTLP as JSON or protobuf, or any other trace that hotato reads'),
    );
  },
  run: (flags) => convert('trace-ingest', flags.otel, flags, (trace) => toTraceJsonl(trace, flags)),
};

export const traceAttach: CommandDefinition<Omit<OutputFlags, 'out'> & SignFlags & { readonly trace: string }> = {
  name: 'trace attach',
  summary: 'put a trace in a contract, for its assertions and to explain a slow answer',
  exitCodes: TASK_CODES,
  configure(command) {
    command
      .argument('<contract>', 'a contract, which is a folder named ID.hotato')
      .requiredOption('--trace <file>', 'the trace, in any format that hotato reads')
      .option('--include-text', 'keep what was said, and prompts and completions')
      .option('--force', 'replace the trace that it has')
      .option('--no-sign', "remove the contract's signature, which covers its trace, and do not renew it");
  },
  run(flags, [folder = '']) {
    const contract = readContract(folder);
    const out = join(folder, PARTS.trace);
    if (exists(out) && !flags.force)
      throw new HotatoError('file_exists', `${folder} has a trace already. Replace it with --force.`);
    const signAgain = prepareToSignAgain(contract, !flags.sign);
    const { json, text } = convert('trace-attach', flags.trace, { ...flags, out }, (trace) => {
      if (trace.spans.length > 0) return toTraceJsonl(trace, flags);
      throw new HotatoError('invalid_file', `${flags.trace} has no spans, so it would show nothing. Export it again.`);
    });
    const warnings = signAgain();
    return {
      exitCode: 0,
      text: () => paragraphs(text(), PERSONAL, listWarnings(warnings).join('\n')),
      json: () => ({ ...json(), id: contract.id, dir: folder, notice: PERSONAL, warnings }),
    };
  },
};

export const traceExport: CommandDefinition<OutputFlags> = {
  name: 'trace export',
  summary: 'write a trace as OTLP JSON',
  exitCodes: TASK_CODES,
  configure(command) {
    addOutputFlags(command.argument('<trace>', 'a trace, or a contract that holds one'));
  },
  run(flags, [path = '']) {
    const source = existsSync(join(path, PARTS.contract)) ? join(path, PARTS.trace) : path;
    if (source !== path && !exists(source))
      throw new HotatoError(
        'file_not_found',
        `${path} has no trace. Add one with ${quoteCommand(`trace attach ${shellPath(path)} --trace FILE`)}.`,
      );
    return convert('trace-export', source, flags, (trace) => `${JSON.stringify(toOtlpJson(trace, flags))}\n`);
  },
};
