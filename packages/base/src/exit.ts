/** Ends the process once its output is written, even if a user's config has left a timer or a socket open. */
export function exitWhenPrinted(): void {
  process.stdout.write('', () => process.stderr.write('', () => process.exit()));
}
