import { type CallOptions, type TranscribeOptions, transcribe } from '@hotato/api';
import { HotatoError, oneLine, reportProgress, shellWord } from '@hotato/base';
import type { Call } from '@hotato/core';
import type { Progress } from '@hotato/speech';
import { type Command, Option } from 'commander';
import { refuseIdleFlags } from './call.js';

export interface TranscribeFlags {
  readonly transcribe?: boolean;
  readonly transcribeEndpoint?: string;
  readonly transcribeModel?: string;
  readonly transcribeLanguage?: string;
  readonly transcribeEgressOptIn?: boolean;
  readonly transcribeCache?: string | false;
  readonly transcribeDevice?: string;
}

/** What `--transcribe` asks for. */
export interface Transcriber {
  readonly model: string;
  readonly language: string | null;
  /** Gives the call, or the one at that path, with its words. */
  addWords(source: Call | string, reading?: CallOptions): Promise<Call>;
}

const BUILT_IN_MODEL = 'moonshine-tiny';
const SETTINGS = [
  'transcribeEndpoint',
  'transcribeModel',
  'transcribeLanguage',
  'transcribeEgressOptIn',
  'transcribeCache',
  'transcribeDevice',
] as const;

/** The arguments with which another command hears the same words. An address loses the parts that may hold a key. */
export function spellTranscribing(flags: TranscribeFlags): string[] {
  const url = flags.transcribeEndpoint ? URL.parse(flags.transcribeEndpoint) : null;
  const settings = {
    endpoint: url && url.origin + url.pathname,
    model: flags.transcribeModel,
    language: flags.transcribeLanguage,
  };
  return [
    ...(flags.transcribe ? ['--transcribe'] : []),
    ...Object.entries(settings).flatMap(([name, value]) => (value ? `--transcribe-${name} ${shellWord(value)}` : [])),
    ...(flags.transcribeEgressOptIn ? ['--transcribe-egress-opt-in'] : []),
  ];
}

export function addTranscribeFlags(command: Command): Command {
  return command
    .optionsGroup('Transcription flags:')
    .option('--transcribe', 'recognise the words in the audio, one channel at a time')
    .option(
      '--transcribe-endpoint <url>',
      'an OpenAI-compatible recogniser to use; a key is read from HOTATO_RECOGNISER_API_KEY',
    )
    .option('--transcribe-model <name>', `the model of that recogniser (default: the built-in ${BUILT_IN_MODEL})`)
    .option('--transcribe-language <tag>', 'the language of the call, such as de; the built-in model knows only en')
    .option('--transcribe-egress-opt-in', 'allow the audio to go to a recogniser that is not on this machine')
    .option('--transcribe-cache <dir>', 'where transcripts are cached (default: .hotato/transcript-cache)')
    .option('--no-transcribe-cache', 'recognise the words again, and cache nothing')
    .addOption(
      new Option('--transcribe-device <name>', 'changes nothing: the built-in model runs on the CPU').choices([
        'auto',
        'cpu',
        'cuda',
      ]),
    )
    .optionsGroup('');
}

/** Undefined without `--transcribe`. */
export function transcriberFrom(flags: TranscribeFlags): Transcriber | undefined {
  if (!flags.transcribe) {
    refuseIdleFlags(flags, SETTINGS, 'transcription. Add --transcribe');
    return undefined;
  }
  const { transcribeLanguage: language, transcribeEgressOptIn: egressOptIn, transcribeCache: cache } = flags;
  if (cache === '') throw new HotatoError('missing_input', '--transcribe-cache is empty. Name a folder.');
  const recogniser = endpointFrom(flags);
  if (!recogniser) checkBuiltInFlags(flags);
  const options: TranscribeOptions = { recogniser, language, egressOptIn, cache };
  return {
    model: recogniser?.model ?? BUILT_IN_MODEL,
    language: language ?? (recogniser ? null : 'en'),
    addWords(source, reading) {
      const name = typeof source === 'string' ? source : source.name;
      const onProgress = ({ doneSec, totalSec }: Progress): void =>
        reportProgress(`Transcribing ${name}: ${Math.floor(doneSec)} of ${Math.ceil(totalSec)} s of speech`);
      return transcribe(source, { ...reading, ...options, onProgress });
    },
  };
}

function endpointFrom(flags: TranscribeFlags): { endpoint: string; model: string } | undefined {
  const { transcribeEndpoint: endpoint, transcribeModel: model } = flags;
  if (endpoint === undefined) return undefined;
  if (model) return { endpoint, model };
  throw new HotatoError(
    'missing_input',
    "--transcribe-endpoint needs the name of the server's model. Add --transcribe-model.",
  );
}

function checkBuiltInFlags(flags: TranscribeFlags): void {
  refuseIdleFlags(flags, ['transcribeEgressOptIn'], 'a server. Add --transcribe-endpoint');
  const { transcribeModel: model = BUILT_IN_MODEL, transcribeLanguage: language } = flags;
  const addServer = 'Add --transcribe-endpoint, with the address of a server that';
  if (language !== undefined && !/^eng?(-|$)/i.test(language))
    throw new HotatoError(
      'missing_input',
      `The built-in recogniser knows English only. ${addServer} knows that language.`,
    );
  if (model === BUILT_IN_MODEL) return;
  // Whisper's English models, which the Python tool's command lines name. Any other may be meant for another language.
  if (!model.endsWith('.en'))
    throw new HotatoError(
      'missing_input',
      `The only built-in model is ${BUILT_IN_MODEL}, which knows English. ${addServer} has your model, or leave --transcribe-model out.`,
    );
  process.stderr.write(`${oneLine(model)} is not built in, so ${BUILT_IN_MODEL} is used in its place.\n`);
}
