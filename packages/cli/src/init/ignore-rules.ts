const HEADING = "# hotato: customers' calls stay out of git";
const AUDIO = ['wav', 'WAV', 'mp3', 'MP3', 'flac', 'ogg', 'opus', 'm4a', 'aac', 'webm', 'aiff', 'amr', 'caf', 'au'];
const PRIVATE = ['hotato-output/', '.hotato/', '*.call.json', ...AUDIO.map((extension) => `*.${extension}`)];
const PINNED = ['!**/*.hotato/audio/*.wav', '!**/audio/*.example.wav'];

export const IGNORE_RULES: readonly string[] = [...PRIVATE, ...PINNED];

/** What to add to a .gitignore that holds `text`. Nothing is added twice, so a rule that the user took out stays out. */
export function ignoreRulesFor(text: string, { hidesModules }: { hidesModules: boolean }): string {
  const lines = text.split('\n').map((line) => line.trim());
  if (lines.includes(HEADING)) return '';
  // Said again, a rule would undo the user's exceptions to it.
  const missing = PRIVATE.filter((rule) => !lines.includes(rule));
  const needsModules = !hidesModules && !text.includes('node_modules');
  return [
    ...(text === '' ? [] : text.endsWith('\n') ? [''] : ['', '']),
    ...(needsModules ? ['node_modules/', ''] : []),
    HEADING,
    ...missing,
    '# Contracts and fixtures go in. So can audio of your own, with a line such as !public/*.mp3',
    ...PINNED,
    '',
  ].join(text.includes('\r\n') ? '\r\n' : '\n');
}
