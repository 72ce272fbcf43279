// The script comes first, since it fakes the clock.
import './script.js';

import { expect, test } from 'vitest';
import { hoverOrMenu } from '../../src/detectors/hover-or-menu.js';
import { savedCase } from '../match/snapshots.js';
import { Script } from './script.js';

test('repair does not hover over a row whose control is there as a proposal, which it tries itself', async () => {
  const saved = savedCase('link-of-a-row-leaves-the-site');
  const script = new Script({ snapshot: saved });
  Object.assign(script.page, saved.finds);
  const { selector } = saved;
  const { driver } = script;
  const key = script.test.records.nextKey(selector, driver);
  const detection = await hoverOrMenu.detect({
    ...{ selector, driver, key, canRetarget: true, look: { count: 0 }, failure: { type: 'timeout' } },
    test: { ...script.test, trial: {} },
    record: script.test.records.find(key),
    step: { selector, mode: 'act', purpose: { need: 'click', visible: true, asserts: false, readsText: false } },
  });
  expect(detection).toBeUndefined();
});
