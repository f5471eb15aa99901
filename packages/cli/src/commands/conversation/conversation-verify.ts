import { counted, oneLine, paragraphs } from '@hotato/base';
import { verifyConversation } from '@hotato/conversation';
import { HEADER, MOCK_NOTICE } from '@hotato/report';
import type { CommandDefinition } from '../../command.js';

export const conversationVerify: CommandDefinition = {
  name: 'conversation verify',
  summary: 'check that the files of a saved conversation have not changed',
  exitCodes: { 0: 'every file matches its hash', 2: 'bad input, or any difference' },
  configure(command) {
    command.argument('<dir>', 'a folder that the --out of test run, suite run or simulate wrote');
  },
  run(_, [folder = '']) {
    const { origin, verified, ...differences } = verifyConversation(folder);
    const lines = Object.entries(differences).flatMap(([how, paths]) =>
      paths.map((path) => oneLine(`${how.toUpperCase()} ${path}`)),
    );
    const ok = lines.length === 0;
    const message = ok
      ? `${folder} matches its manifest: ${counted(verified.length, 'file')}.`
      : `${folder} differs from its manifest in ${counted(lines.length, 'file')}. Restore it, or run the test again.`;
    const notice = describeOrigin(origin.kind);
    const exitCode = ok ? 0 : 2;
    return {
      exitCode,
      text: () => paragraphs(lines.join('\n'), oneLine(message), notice),
      json: () => ({
        ...HEADER,
        kind: 'conversation-verify',
        ok,
        ...(!ok && { error_code: 'invalid_file' }),
        message,
        origin: origin.kind,
        notice,
        verified,
        ...differences,
        exit_code: exitCode,
      }),
    };
  },
};

function describeOrigin(kind: string): string | undefined {
  if (kind === 'real') return undefined;
  return kind === 'simulated' ? MOCK_NOTICE : oneLine(`Its evidence is marked "${kind}", and not as a real call.`);
}
