import { HotatoError } from '@hotato/base';
import { CommanderError } from 'commander';

export function toHotatoError(thrown: unknown): HotatoError {
  if (thrown instanceof HotatoError) return thrown;
  if (!(thrown instanceof CommanderError)) {
    return new HotatoError(
      'internal_error',
      `This is a bug in hotato; please report it with the command you ran. ${String(thrown)}`,
    );
  }
  if (thrown.code === 'commander.help')
    return new HotatoError('usage_error', 'Name one of the commands that --help lists.');
  const message = thrown.message.replace(/^error: /, '').replace('\n', ' ');
  return new HotatoError('usage_error', `${message}${/[.)]$/.test(message) ? '' : '.'} Add --help to see the usage.`);
}
