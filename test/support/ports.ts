import { serve } from '@hotato/live/testing';

/** A port that a server of this process has just given up. */
export async function findFreePort() {
  await using server = await serve(() => {});
  return Number(new URL(server.url).port);
}
