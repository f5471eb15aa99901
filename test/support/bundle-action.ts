import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundleAction } from '../../scripts/build/action.mjs';

/** Lays out the Action as a runner downloads it: freshly built, and far from any node_modules. */
export async function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), 'hotato-action-'));
  cpSync('corpus/voices', join(folder, 'corpus/voices'), { recursive: true });
  await bundleAction(join(folder, 'action/dist'));
  project.provide('actionFolder', folder);
  return () => rmSync(folder, { recursive: true });
}
