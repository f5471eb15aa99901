import type { CommandDefinition } from '../../command.js';
import { create } from './create.js';
import { inspect } from './inspect.js';
import { pack } from './pack.js';
import { unpack } from './unpack.js';
import { update } from './update.js';
import { verify } from './verify.js';

export const CONTRACT_COMMANDS: readonly CommandDefinition[] = [create, verify, inspect, update, pack, unpack];
