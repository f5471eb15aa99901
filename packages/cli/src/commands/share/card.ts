import { exists, HotatoError, oneLine, readText, writeFile } from '@hotato/base';
import { HEADER } from '@hotato/report';
import { CARD_SIGNATURE, readShareCard, renderShareCard } from '@hotato/report/share';
import type { CardJson } from '@hotato/schema';
import type { CommandDefinition } from '../../command.js';
import { OUTPUT_FOLDER } from '../triage/shared.js';

interface Flags {
  readonly out?: string;
  readonly includeIdentifiers?: boolean;
  readonly from: string;
}

export const card: CommandDefinition<Flags> = {
  name: 'card',
  summary: 'draw a result as a picture to post',
  exitCodes: { 0: 'done', 2: 'bad input, or a result that has no card' },
  schema: 'card.schema.json',
  configure(command) {
    command
      .argument('<input>', 'a moment such as call.wav#1, a contract, a plan, or the JSON of verify or of a failed test')
      .option('--out <file>', 'write the SVG here (default: print it)')
      .option('--include-identifiers', 'show the names of files and checks')
      .option('--from <dir>', "where a moment's autopsy was saved", OUTPUT_FOLDER);
  },
  run({ out, includeIdentifiers = false, from }, [input = '']) {
    if (out !== undefined) checkOut(out);
    const found = readShareCard(input, from);
    const svg = renderShareCard(found, includeIdentifiers);
    if (out !== undefined) writeFile(out, svg);
    return {
      exitCode: 0,
      text: () => (out === undefined ? svg.trimEnd() : oneLine(`Wrote ${out}: ${found.headline}.`)),
      json: (): CardJson => ({
        ...HEADER,
        kind: 'card',
        card: found.kind,
        headline: found.headline,
        includes_identifiers: includeIdentifiers,
        out: out ?? null,
        svg,
        exit_code: 0,
      }),
    };
  },
};

function checkOut(out: string): void {
  if (!/\.svg$/i.test(out))
    throw new HotatoError('usage_error', 'A card is an SVG. Give --out a name that ends in .svg.');
  if (exists(out) && !readText(out).startsWith(CARD_SIGNATURE))
    throw new HotatoError('file_exists', `${out} exists, and is not a card. Choose another name with --out.`);
}
