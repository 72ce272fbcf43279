// The script comes first, since it fakes the clock.
import './script.js';

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { Tries } from '../../src/engine/tries.js';
import { Script, sleep } from './script.js';

afterEach(() => vi.clearAllTimers());

/** Gives the function that starts another test of one repair. Each is known to fail. */
function repair(isPatient = false) {
  const folder = mkdtempSync(join(tmpdir(), 'fail-fast-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return (options) => {
    const script = new Script({ timeout: 50_000, ...options });
    script.test.trial = { ledgerPath: join(folder, 'ledger'), isPatient, isFailing: () => true, tries: new Tries() };
    return script;
  };
}

/** For how many whole seconds a step waits in vain. */
async function secondsOf(script, selector, timeout) {
  await script.run('act', selector, { timeout });
  return Math.floor(script.now() / 1000);
}

test.for(['act', 'read'])('an element that a timer brings to a still page is waited for, to %s', async (mode) => {
  const script = repair()();
  void sleep(9000).then(() => script.show('#go'));
  expect([(await script.run(mode, '#go')).ok, script.findings]).toEqual([true, []]);
});

test('a step has its whole time once, and in later tests waits only until the page is still', async () => {
  const next = repair();
  const waits = [];
  for (const selector of ['#go', '#go', '#other']) waits.push(await secondsOf(next(), selector, 8000));
  expect(waits).toEqual([8, 1, 8]);
});

test("a step with no timeout has a default test's time", async () => {
  const next = repair();
  expect([await secondsOf(next(), '#go', 0), await secondsOf(next(), '#go', 0)]).toEqual([31, 1]);
});

test('a patient repair gives a step its whole time each time', async () => {
  const next = repair(true);
  expect([await secondsOf(next(), '#go', 8000), await secondsOf(next(), '#go', 8000)]).toEqual([8, 8]);
});

test('one failed attempt at a step that the test retries is not its whole time', async () => {
  const detect = vi.fn(async () => undefined);
  const script = repair()({ detectors: [{ class: 'locator-drift', detect }] });
  const step = { timeout: 500, callSite: async () => ({ handled: false, retried: true }) };
  for (let attempt = 0; attempt < 2; attempt++) await script.run('act', '#go', step);
  expect(detect).not.toHaveBeenCalled();
});
