// The ways to show a release. Each gives `{ origin, stop }`, and listens on loopback only.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

export const HOST = '127.0.0.1';
const START_MS = 180_000;
const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.svg': 'image/svg+xml' };

async function listen(handler) {
  const server = createServer(handler).listen(0, HOST);
  await once(server, 'listening');
  const { port } = server.address();
  const stop = async () => {
    server.close().closeAllConnections();
    await once(server, 'close');
  };
  return { origin: `http://${HOST}:${port}`, port, stop };
}

/** Serves the files of `folder`, and `startPage` at `/` if there is one. */
export function serveFiles(folder, startPage) {
  return listen((request, response) => {
    const { pathname } = new URL(request.url, `http://${HOST}`);
    const path = join(folder, pathname, pathname.endsWith('/') ? 'index.html' : '');
    const isStart = pathname === '/' && startPage !== undefined;
    if (!isStart && !(existsSync(path) && statSync(path).isFile())) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' });
    response.end(isStart ? startPage : readFileSync(path));
  });
}

/** Starts a server with the arguments that `argsFor` gives for a free port, and waits until it answers. */
export async function serveCommand(command, argsFor, cwd) {
  const { origin, port, stop: freePort } = await listen();
  await freePort();
  const child = spawn(command, argsFor(String(port)), { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  let log = '';
  const note = (chunk) => {
    log += chunk;
  };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', note);
  const closed = once(child, 'close');
  const stop = async () => {
    child.kill();
    await closed;
  };
  const answers = () => fetch(origin, { redirect: 'manual' }).then(Boolean, () => false);
  for (const deadline = Date.now() + START_MS; child.exitCode === null && Date.now() < deadline; ) {
    if (await answers()) return { origin, stop };
    await setTimeout(250);
  }
  await stop();
  throw new Error(`The server in ${cwd} did not start:\n${log}`);
}
