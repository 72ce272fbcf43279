import { PAGE_OBJECT, settings } from '../../test/reporter/samples.js';

/** Gives a project tests that use no browser, and send these events as a worker would. `last` is each test's last line. */
export function script(project, tests, given = {}) {
  const bodies = Object.entries(tests).map(([title, { events, last = '' }]) => {
    const batch = JSON.stringify({ version: 1, events: [settings(given), ...events] });
    return `test(${JSON.stringify(title)}, async () => {
      await test.info().attach('_heal-events', { body: ${JSON.stringify(batch)}, contentType: 'application/json' });
      ${last}
    });`;
  });
  project.write({
    ...PAGE_OBJECT,
    'a.spec.ts': `import { test } from '@playwright/test'; import './pages/cart';\n${bodies.join('\n')}\n`,
  });
}
