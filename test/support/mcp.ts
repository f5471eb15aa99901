import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect } from 'vitest';
import { BIN, settingsOf } from './index.js';

/** The SDK's own client, with a server that it started in `cwd`. */
export async function connect(cwd, { flags = [], env = {}, options } = {}) {
  const client = new Client({ name: 'test', version: '1' }, options);
  const settings = { command: process.execPath, args: [BIN, 'mcp', ...flags], stderr: 'ignore' };
  await client.connect(new StdioClientTransport({ ...settings, cwd, env: settingsOf(cwd, env).env }));
  const call = async (name, values) => {
    const { content, structuredContent, isError } = await client.callTool({ name, arguments: values });
    const document = JSON.parse(content[0].text);
    expect(structuredContent).toEqual(document);
    expect(isError).toBe(document.exit_code === 2);
    return document;
  };
  return { client, call };
}
