import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { innerEnv } from './inner-env.js';

/** The SDK's client, connected to `playwright-heal mcp` in a project. `ask` gives a tool's answer as data. */
export async function connectAgent(project, env = {}) {
  const client = new Client({ name: 'agent', version: '1' });
  const args = [join(process.env.ATEST_WORKSPACE, 'node_modules/playwright-heal/dist/cli.js'), 'mcp'];
  const server = { command: process.execPath, args, cwd: project.folder, env: { ...innerEnv, ...env } };
  const transport = new StdioClientTransport(server);
  await client.connect(transport);
  const call = (name, values = {}) => client.callTool({ name, arguments: values });
  const ask = async (...request) => {
    const { content, isError } = await call(...request);
    if (isError) throw new Error(content[0].text);
    const answer = { ...JSON.parse(content[0].text), ...(content[1] && { image: content[1] }) };
    return answer.state === 'running'
      ? ask(request[0].includes('verify') ? 'wait_for_verify' : 'wait_for_repair')
      : answer;
  };
  return { client, call, ask, pid: transport.pid };
}
