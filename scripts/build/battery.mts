import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';

const FOLDER = 'corpus/barge-in';

/** Renders the battery with the bundles that were just built. */
export function renderBattery(): void {
  const built = createRequire(new URL('../../dist/lib/', import.meta.url));
  const { writeFixture }: typeof import('@hotato/core') = built('./core/index.js');
  const { buildSuite, renderCall }: typeof import('@hotato/corpus') = built('./corpus/index.js');
  rmSync(FOLDER, { recursive: true, force: true });
  for (const { label, script } of buildSuite('barge-in')) writeFixture(FOLDER, label, renderCall(script));
}
