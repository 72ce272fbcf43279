import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const onPath = (name) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

/** A Chromium on PATH if there is one, else Playwright's own. */
export const launchOptions = {
  executablePath: ['chromium', 'chromium-browser', 'google-chrome'].map(onPath).find(Boolean),
  args: [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-quic',
    '--disable-gpu',
  ],
};
