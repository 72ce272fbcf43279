import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fail } from '../../scripts/setup-tools.mjs';
import { getLlamaServer, getWeights } from './install.mjs';

const LOAD_MS = 180_000;

/** Runs llama-server on loopback until this process exits, or with no model given takes the server in the environment. */
export async function serveModel({ model, gguf: given, threads }) {
  if (!model && !given) return runningServer();
  if (model && given) fail('Give --model or --gguf, not both.');
  if (given && !existsSync(given)) fail(`--gguf is ${given}, but there is no such file.`);
  const program = getLlamaServer();
  const gguf = given ?? getWeights(model);

  const port = await freePort();
  const place = ['--host', '127.0.0.1', '--port', port];
  const size = ['--threads', threads, '--threads-batch', threads, '--parallel', '1', '--ctx-size', '4096'];
  const server = spawn(program, ['--model', gguf, '--jinja', ...place, ...size], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  process.on('exit', () => server.kill());
  let log = '';
  server.stderr.on('data', (chunk) => {
    log = (log + chunk).slice(-1500);
  });

  const origin = `http://127.0.0.1:${port}`;
  const deadline = Date.now() + LOAD_MS;
  while (!(await fetch(`${origin}/health`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null || server.signalCode || Date.now() > deadline) {
      fail(`llama-server did not load ${gguf}. Its last output:\n${log}`);
    }
    await sleep(250);
  }
  return { name: basename(gguf, '.gguf'), baseUrl: `${origin}/v1` };
}

function runningServer() {
  const { HEAL_MODEL: name, HEAL_BASE_URL: baseUrl } = process.env;
  if (name && baseUrl) return { name, baseUrl };
  fail('No model is given. Pass --model NAME or --gguf FILE, or set HEAL_BASE_URL and HEAL_MODEL to a running server.');
}

async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return String(port);
}
