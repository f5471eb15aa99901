import { counted, HotatoError, isFolder, listDataFiles, oneLine, quoteCommand } from '@hotato/base';
import { validateFile } from '@hotato/conversation';
import { type CommandDefinition, toOutcome } from '../../command.js';

type Checked = { readonly path: string } & (
  | { readonly ok: true; readonly kind: string }
  | { readonly ok: false; readonly message: string }
);

export const scenarioValidate: CommandDefinition = {
  name: 'scenario validate',
  summary: 'check tests, suites, scenarios and assertion files without running them',
  exitCodes: { 0: 'every file is valid', 2: 'bad input, or a file that is not valid' },
  configure(command) {
    command.argument('<paths...>', 'files, or folders to search');
  },
  run(_, paths) {
    const files = paths.flatMap((path) =>
      isFolder(path) ? listDataFiles(path).flatMap((file) => check(file, true)) : check(path, false),
    );
    if (files.length === 0)
      throw new HotatoError(
        'missing_input',
        `There is no test, suite or scenario in ${paths.join(' or ')}. Write one with ${quoteCommand('scenario init')}.`,
      );
    const faults = files.flatMap((file) => (file.ok ? [] : file.message));
    const ok = faults.length === 0;
    const lines = files.map((file) => oneLine(file.ok ? `OK ${file.path} (${file.kind})` : `INVALID ${file.message}`));
    const error = faults[0] && { error_code: 'invalid_file', message: faults[0] };
    return toOutcome(
      { kind: 'scenario-validate', ok, ...error, files },
      `${lines.join('\n')}\n\n${counted(files.length, 'file')} checked, ${faults.length} invalid`,
      ok ? 0 : 2,
    );
  },
};

function check(path: string, skipOthers: boolean): Checked[] {
  try {
    const kind = validateFile(path, { skipOthers });
    return kind ? [{ path, ok: true, kind }] : [];
  } catch (error) {
    if (!(error instanceof HotatoError)) throw error;
    return [{ path, ok: false, message: error.message }];
  }
}
