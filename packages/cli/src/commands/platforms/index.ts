import { PLATFORMS } from '@hotato/core';
import type { CommandDefinition } from '../../command.js';
import { capture } from './capture.js';
import { connect } from './connect.js';
import { ingest } from './ingest.js';
import { pull } from './pull.js';
import { setup } from './setup.js';
import { healthOf, sweep } from './sweep.js';

export const PLATFORM_COMMANDS: readonly CommandDefinition[] = [
  connect,
  pull,
  sweep,
  capture,
  ingest,
  setup,
  ...PLATFORMS.map(healthOf),
];

export const PLATFORM_GROUPS: Readonly<Record<string, string>> = Object.fromEntries(
  PLATFORMS.map((platform) => [platform, `"${platform} health" is "sweep --stack ${platform}"`]),
);
