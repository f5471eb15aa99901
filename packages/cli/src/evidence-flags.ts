import type { Roles } from '@hotato/conversation';
import { type Command, InvalidArgumentError } from 'commander';

export interface EvidenceFlags {
  readonly transcript?: string;
  readonly trace?: string;
  readonly state?: string;
  readonly roles?: Roles;
}

function collectRoles(text: string, earlier: object = {}): object {
  const pairs = text.split(',').map((pair) => pair.split('=').map((part) => part.trim()));
  if (pairs.some((pair) => pair.length !== 2 || pair.includes('')))
    throw new InvalidArgumentError('Write it as SPEAKER=ROLE pairs, such as 0=agent,1=caller.');
  return { ...earlier, ...Object.fromEntries(pairs) };
}

export function addTranscriptFlags(command: Command): Command {
  return command
    .option('--transcript <file>', 'what was said')
    .option('--roles <map>', 'who anonymous speakers are, such as 0=agent,1=caller', collectRoles);
}

export function addEvidenceFlags(command: Command): Command {
  return addTranscriptFlags(command)
    .option('--trace <file>', 'what the agent did: its tool calls and other events')
    .option('--state <file>', 'what your systems held after the call');
}
