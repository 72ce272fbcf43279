import { statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ExplainedError, unlessThrown } from '../portable/errors.js';

export interface BrowserLaunch {
  /** Absent for Playwright's own Chromium. */
  executablePath?: string;
  args: string[];
}

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];
const OFFLINE = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

/** Launch options for the Chromium in `CHROMIUM_PATH`, else one on PATH, else Playwright's own. */
export function findBrowser(env: NodeJS.ProcessEnv = process.env): BrowserLaunch {
  if (env.CHROMIUM_PATH && !isFile(env.CHROMIUM_PATH))
    throw new ExplainedError(`CHROMIUM_PATH is ${env.CHROMIUM_PATH}, but there is no such file.`);
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = env.CHROMIUM_PATH || onPath.find(isFile);
  return { ...(executablePath && { executablePath }), args: [...OFFLINE] };
}

const isFile = (path: string): boolean => unlessThrown(() => statSync(path).isFile()) ?? false;
