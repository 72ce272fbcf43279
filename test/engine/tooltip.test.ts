// The script comes first, since it fakes the clock.
import './script.js';

import { afterEach, expect, test, vi } from 'vitest';
import { overlay } from '../../src/detectors/overlay.js';
import { Script, sleep } from './script.js';

afterEach(() => vi.clearAllTimers());

const TOOLTIP = {
  markup: { ref: 7, tag: 'div', role: 'tooltip', attrs: {}, classes: [] },
  ...{ text: 'Adds a stop', prose: 'Adds a stop', title: 'Adds a stop', hints: 'tooltip', tones: 'tooltip' },
  ...{ controls: [], frames: [], fields: 0, painted: true },
};

/** A click with a timeout of 10 s under a layer, which goes when the pointer moves, or by itself after `closesAfter`. */
async function clickUnder(changes, { options, closesAfter, hasRecord = true } = {}) {
  const script = new Script({ options, detectors: [overlay] });
  await script.show('#go');
  let layer = { ...TOOLTIP, ...changes };
  let movedAt;
  if (closesAfter) void sleep(closesAfter).then(() => (layer = undefined));
  script.test.records.find = () => (hasRecord && script.now() < 10_000 ? {} : undefined);
  script.driver.layers = { over: async () => layer };
  script.driver.pointer = {
    async moveAway() {
      movedAt = Math.floor(script.now() / 1000);
      layer = undefined;
    },
  };
  const perform = async () => {
    for (let waited = 0; layer; waited += 10) {
      if (waited >= 10_000) return { ok: false, type: 'timeout', message: 'Timeout.', mayHaveActed: false };
      await sleep(10);
    }
    return { ok: true };
  };
  const { ok } = await script.run('act', '#go', { timeout: 10_000, perform });
  expect(script.faults).toEqual([]);
  return { ok, movedAt, findings: script.findings.map(({ outcome, reasonKey }) => reasonKey ?? outcome) };
}

test('the pointer is moved off a tooltip that stays, long before the timeout', async () => {
  expect(await clickUnder({})).toEqual({ ok: true, movedAt: 3, findings: ['healed'] });
});

test.for([{ options: { early: false } }, { hasRecord: false }])(
  'with %j that waits for the timeout',
  async (setting) => {
    expect(await clickUnder({}, setting)).toEqual({ ok: true, movedAt: 10, findings: ['healed'] });
  },
);

test('a tooltip that closes by itself is left alone', async () => {
  expect(await clickUnder({}, { closesAfter: 2500 })).toEqual({ ok: true, movedAt: undefined, findings: [] });
});

test.for([
  [{ prose: 'The stop could not be added' }, 'error-layer'],
  [{ controls: [{ ...TOOLTIP.markup, name: 'Undo', icon: '' }] }, 'unknown-layer'],
  [{ hints: 'panel' }, 'unknown-layer'],
])('a layer with %j stays', async ([changes, key]) => {
  expect(await clickUnder(changes)).toEqual({ ok: false, movedAt: undefined, findings: [key] });
});
