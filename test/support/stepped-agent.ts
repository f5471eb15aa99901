import * as live from '@hotato/live';
import { referenceAgent, serve } from '@hotato/live/testing';
import { expect, onTestFinished, vi } from 'vitest';

/**
 * An agent for `--agent-url` that `hotato()` reaches with no socket, on the stepped clock, so that a call takes
 * milliseconds and is the same every time. Whoever really dials its address is hung up on.
 */
export async function steppedAgent(behaviour) {
  const server = await serve((socket) => socket.terminate());
  const dialling = vi.spyOn(live, 'transportTo').mockImplementation((url) => {
    expect(url).toBe(server.url);
    return live.inProcess(referenceAgent(behaviour, 8000), { sampleRate: 8000 });
  });
  onTestFinished(async () => {
    dialling.mockRestore();
    await server[Symbol.asyncDispose]();
  });
  return { url: server.url };
}
