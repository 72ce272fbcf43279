import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { fileURLToPath } from 'node:url';
import { installPackagesOf, installWithApt, onPath, succeeds } from '../../scripts/setup-tools.mjs';

const PACKAGES = ['python3-pyatspi', 'at-spi2-core', 'gir1.2-gtk-3.0', 'xdotool', 'xvfb', 'xauth', 'dbus-daemon'];
const here = fileURLToPath(new URL('.', import.meta.url));

function install() {
  const hasBindings = succeeds('/usr/bin/python3', ['-c', "import pyatspi, gi; gi.require_version('Gtk', '3.0')"]);
  const isThere = hasBindings && ['xdotool', 'xvfb-run', 'dbus-run-session'].every(onPath);
  if (!isThere && !installWithApt(...PACKAGES))
    throw new Error(`The native app needs Debian's ${PACKAGES.join(', ')}.`);
  installPackagesOf('atest/native');
}

/** Starts Appium on a screen of its own. */
export async function startAppium() {
  install();
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  const appium = [process.execPath, 'node_modules/appium/index.js', '--address=127.0.0.1', `--port=${port}`];
  const child = spawn(
    'xvfb-run',
    ['-a', '-s', '-screen 0 400x700x24 -noreset', 'dbus-run-session', ...appium, '--log-no-colors'],
    {
      cwd: here,
      env: { ...process.env, APPIUM_HOME: here },
      detached: true,
    },
  );
  let log = '';
  await new Promise((resolve, reject) => {
    child.on('exit', () => reject(new Error(`Appium has ended:\n${log}`)));
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text) => {
        log += text;
        if (log.includes('listener started')) resolve();
      });
  });
  return {
    port,
    /** Gives the requests since it was last asked. */
    takeRequests() {
      const requests = log.match(/(?<=--> )\w+ \S+/g) ?? [];
      log = '';
      return requests;
    },
    stop: () => process.kill(-child.pid),
  };
}
