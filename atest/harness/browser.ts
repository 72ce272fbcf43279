import { existsSync } from 'node:fs';
import { chromiumOnPath, onPath } from '../../scripts/setup-tools.mjs';

const headlessShell = onPath('chromium-headless-shell');

/** With no process for graphics and no WebGL, a start takes a fifth less work. */
const LEAN = ['--in-process-gpu', '--disable-software-rasterizer'];

/** A Chromium on PATH, else Playwright's own. The headless shell comes first: it opens a page for a quarter of the work. */
export const launchOptions = {
  executablePath: headlessShell ?? chromiumOnPath(),
  args: [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-quic',
    '--disable-gpu',
    ...(headlessShell ? LEAN : []),
  ],
};

const DEBIANS_SHELL = '/usr/lib/chromium/chromium-headless-shell';

/** On PATH, Debian's headless shell is a script. ChromeDriver would stop only that, and leave the browser running. */
export const browserForSelenium = existsSync(DEBIANS_SHELL) ? DEBIANS_SHELL : launchOptions.executablePath;

/** Gives the same browser to the demo and to the `corpus` command. */
export const browserEnv = { CHROMIUM_PATH: launchOptions.executablePath ?? '' };
