// The script comes first, since it fakes the clock.
import './script.js';

import { afterEach, describe, expect, test, vi } from 'vitest';
import { DETECTORS } from '../../src/detectors/index.js';
import { savedCase } from '../match/snapshots.js';
import { Script } from './script.js';

afterEach(() => vi.clearAllTimers());

/** `#open-menu` has become `#menu-trigger`; or for a model, "Deploy" has become "Ship it". */
function scriptWith({ change = 'verb-in-an-id', now = '#menu-trigger', options, ...more }, extraOptions) {
  const snapshot = savedCase(change);
  const script = new Script({ ...more, snapshot, detectors: DETECTORS, options: { ...options, ...extraOptions } });
  script.page[now] = snapshot.wanted;
  return script;
}

// A heal as the first release stored it.
const body = JSON.stringify({
  alternatives: [{ selector: '#menu-trigger' }],
  title: 'Menu',
  print: 'now',
  madeFor: 'click green strict',
  confidence: 0.9,
});
const advisor = {
  compareWordings: async () => ({ meaning: 'same', reason: 'It ships.' }),
  triage: async () => undefined,
  explain: async () => undefined,
};

/** Each source of an answer: the setting, the step, who is credited, and when the new selector is ready. */
const SOURCES = {
  'the memory': [{ remembered: { by: 'rules', body } }, {}, 'memory', 0],
  'the rules, early': [{}, {}, 'rules', 360],
  'the rules, after the timeout': [{ options: { early: false } }, {}, 'rules', 2000],
  'a model': [{ change: 'other-words', now: '#act', advisor }, { selector: '#deploy' }, 'model', 2000],
  'the rules, for the target of a drag': [{}, { run: 'drag target' }, 'rules', 300],
};

describe.each(Object.entries(SOURCES))(
  'an answer from %s',
  (_, [setting, { selector = '#open-menu', ...step }, by, ms]) => {
    const healsIn = async (script, more) => {
      await script.run('act', selector, { timeout: 2000, ...step, ...more });
      expect(script.faults).toEqual([]);
      return script.findings.filter(({ outcome }) => outcome === 'healed');
    };

    test('heals', async () => {
      const script = scriptWith(setting);
      expect(await healsIn(script)).toMatchObject([{ by, replacement: { selector: Object.keys(script.page)[0] } }]);
      expect(script.now()).toBeGreaterThanOrEqual(ms);
      expect(script.now()).toBeLessThan(ms + 100);
    });

    test.each([
      { mode: 'observe' },
      { disable: ['locator-drift'] },
      { maxHeals: 0 },
      { attempts: 0 },
      { stepBudget: 0 },
    ])('does not heal with %j', async (options) => expect(await healsIn(scriptWith(setting, options))).toEqual([]));

    test('does not heal a failure that the test handles', async () => {
      expect(await healsIn(scriptWith(setting), { handled: true })).toEqual([]);
    });

    test('does not heal on an error page', async () => {
      expect(await healsIn(Object.assign(scriptWith(setting), { status: 500 }))).toEqual([]);
    });
  },
);

describe('a check for absence', () => {
  test('is not healed by the memory, and draws a warning if its element is there under another name', async () => {
    const script = scriptWith({ remembered: { by: 'rules', body } });
    expect((await script.run('absence', '#open-menu', { timeout: 500 })).ok).toBe(true);
    expect(script.findings).toMatchObject([{ outcome: 'warning', reasonKey: 'proves-nothing' }]);
  });

  test('stays healed once this test has healed its locator, even if the test may have no more heals', async () => {
    const script = scriptWith({});
    await script.run('act', '#open-menu');
    script.test.mayHeal = () => false;
    expect((await script.run('absence', '#open-menu', { timeout: 500 })).ok).toBe(false);
    expect(script.dispatches.map(({ selector }) => selector)).toEqual(['#menu-trigger', '#menu-trigger']);
  });
});

test('a refusal gives its key, and says each fault of the page once', async () => {
  const script = Object.assign(scriptWith({}), { status: 500 });
  await script.run('act', '#open-menu', { timeout: 500 });
  expect(script.findings).toMatchObject([
    {
      reasonKey: 'http-error',
      reason: `The page / answered with HTTP 500. locator('#open-menu') finds nothing. This looks like a bug in the app, so fix it there.`,
    },
  ]);
});
