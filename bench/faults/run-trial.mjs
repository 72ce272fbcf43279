import { changeApp } from './change-app.mjs';
import { gestureOf } from './suites.mjs';

const READY_MS = 60_000;

/** Runs one test of a suite, with the changes of a trial if it has one. */
export async function runTrial({ page, expect }, site, { path, ready, steps }, trial) {
  const hooks = steps.flatMap((step, index) => {
    const isChanged = index === trial?.index;
    return step.hook
      ? { css: step[gestureOf(step)], text: step.text, hook: isChanged ? trial.hook : step.hook, isChanged }
      : [];
  });
  await page.context().addCookies(site.cookies ?? []);
  await page.addInitScript(changeApp, { hooks, trial: { ...trial, sends: steps[trial?.index]?.sends } });
  page.on('dialog', (dialog) => dialog.accept());
  await page.goto(site.origin + path, { timeout: READY_MS });
  if (ready) await page.waitForFunction((css) => document.querySelector(css), ready, { timeout: READY_MS });

  for (const [index, step] of steps.entries()) {
    if (index === trial?.index) await spoilRequests(page, trial, step);
    if (step.waits) await page.waitForTimeout(step.waits);
    else if (step.shows) await page.locator(step.shows).first().waitFor({ state: step.state });
    else if (step.hides) await expect(page.locator(step.hides)).toBeHidden();
    else if (step.click) await page.getByTestId(step.hook).click();
    else if (step.dblclick) await page.getByTestId(step.hook).dblclick();
    else if (step.fill) await page.getByTestId(step.hook).fill(step.value);
    else await page.getByTestId(step.hook).pressSequentially(step.value);
  }
}

/** Fails the step's request, or lets a diverted one reach the path that was meant. */
async function spoilRequests(page, { fault, status }, { sends }) {
  const types = sends === 'script' ? ['xhr', 'fetch'] : ['document'];
  if (fault === 'request fails') {
    await page.route('**', (route) =>
      types.includes(route.request().resourceType()) ? route.fulfill({ status, body: '' }) : route.continue(),
    );
  }
  if (fault !== 'request sent elsewhere') return;
  await page.route(/[?&]meant=/, async (route) => {
    const url = new URL(route.request().url());
    url.pathname = url.searchParams.get('meant');
    url.searchParams.delete('meant');
    await route.fulfill({ response: await route.fetch({ url: url.href, maxRedirects: 0 }) });
  });
}
