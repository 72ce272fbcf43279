import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { appPage } from './app-page.mjs';

const ORIGIN = 'http://app.test';

/** Shows an app on one release. Every request is answered from the disk or aborted. */
export async function openApp(page, app, release) {
  await page.unrouteAll();
  await page.route('**/*', (route) => {
    const { origin, pathname } = new URL(route.request().url());
    if (origin !== ORIGIN) return route.abort();
    if (pathname === '/') return route.fulfill({ contentType: 'text/html', body: appPage(app, release) });
    const path = fileURLToPath(new URL(`..${pathname}`, import.meta.url));
    return existsSync(path) ? route.fulfill({ path }) : route.abort();
  });
  await page.goto(ORIGIN);
}
