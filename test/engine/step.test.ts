import { afterEach, describe, expect, test, vi } from 'vitest';
import { Script, sleep } from './script.js';

afterEach(() => vi.clearAllTimers());

/** A detector with one remedy, which does its work and then says that it worked. */
const remedy = (work, { replacement, ...traits } = {}) => ({
  class: 'overlay',
  detect: async () => ({
    problem: 'It is covered.',
    replacement,
    remedies: [{ name: 'dismiss', ...traits, apply: () => work().then(() => ({ worked: true, did: 'Dismissed.' })) }],
  }),
});
const selectorsOf = ({ dispatches }) => dispatches.map(({ selector }) => selector);
const outcomesOf = ({ findings }) => findings.map(({ outcome, reasonKey }) => reasonKey ?? outcome);

describe('a step that passes', () => {
  test('is dispatched at once, with its own timeout, and moves no clock', async () => {
    const script = new Script();
    await script.show('#go');
    expect((await script.run('act', '#go', { timeout: 900 })).ok).toBe(true);
    expect([script.dispatches, script.findings, script.added]).toEqual([
      [{ selector: '#go', timeout: 900, at: 0 }],
      [],
      0,
    ]);
  });

  test('is dispatched in the tick of its call if it only reads', () => {
    const script = new Script();
    void script.start('read', '#go');
    expect(selectorsOf(script)).toEqual(['#go']);
  });

  test('waits at the gate for its element, and is left the rest of its timeout', async () => {
    const script = new Script();
    void sleep(395).then(() => script.show('#go'));
    await script.run('act', '#go', { timeout: 900 });
    expect(script.dispatches).toEqual([{ selector: '#go', timeout: 500, at: 400 }]);
  });

  test('does not hold up a step that was started after it, while it waits', async () => {
    const script = new Script();
    await script.show('#second');
    void sleep(100).then(() => script.show('#first'));
    await script.finish(Promise.all([script.start('act', '#first'), script.start('act', '#second')]));
    expect(selectorsOf(script)).toEqual(['#second', '#first']);
  });
});

describe('a step that fails', () => {
  test('is left the end of its timeout, and the test gets back the time of the diagnosis', async () => {
    const script = new Script({ detectors: [{ class: 'overlay', detect: () => sleep(700) }] });
    expect((await script.run('act', '#go', { timeout: 1000 })).ok).toBe(false);
    expect([script.dispatches, script.added]).toEqual([[{ selector: '#go', timeout: 250, at: 750 }], 700]);
    expect(outcomesOf(script)).toEqual(['no-known-cause']);
  });

  test('is dispatched again after a remedy, and has then cost the test no time', async () => {
    const script = new Script({ detectors: [remedy(() => sleep(300).then(() => script.show('#go')))] });
    expect((await script.run('act', '#go', { timeout: 1000 })).ok).toBe(true);
    expect([selectorsOf(script), outcomesOf(script), script.added]).toEqual([['#go', '#go'], ['healed'], 1300]);
  });

  test('keeps a timeout that is a requirement', async () => {
    const script = new Script({ detectors: [remedy(async () => script.show('#go'))] });
    await script.run('read', '#go', { timeout: 1000, timeoutIsRequired: true });
    expect(script.dispatches.map(({ timeout }) => timeout)).toEqual([1000, 100]);
  });

  test.each([
    ['may-have-acted', {}, { failure: { mayHaveActed: true } }],
    ['breaker-open', { hasBreakerOpen: true }, {}],
  ])('gets no remedy, because of %s', async (key, setting, step) => {
    const work = vi.fn();
    const script = new Script({ ...setting, detectors: [remedy(work, { waits: true })] });
    await script.run('act', '#go', { timeout: 1000, ...step });
    expect([work.mock.calls, selectorsOf(script), outcomesOf(script)]).toEqual([[], ['#go'], [key]]);
  });

  test.each([
    ['attempts-spent', { attempts: 2 }, 2],
    ['budget-spent', { attempts: 9, stepBudget: 2500 }, 3],
  ])('stops getting remedies that do not help, because of %s', async (key, options, tries) => {
    const work = vi.fn(() => sleep(300));
    const script = new Script({ options, detectors: [remedy(work)] });
    await script.run('act', '#go', { timeout: 1000 });
    expect([work.mock.calls.length, outcomesOf(script)]).toEqual([tries, [key]]);
  });

  test('is not even diagnosed if the test handles the failure', async () => {
    const detect = vi.fn();
    const script = new Script({ detectors: [{ class: 'overlay', detect }] });
    expect((await script.run('act', '#go', { timeout: 1000, handled: true })).ok).toBe(false);
    expect([detect.mock.calls, script.findings, script.added]).toEqual([[], [], 0]);
  });

  test('keeps its own failure if a detector breaks or never answers', async () => {
    const broken = { class: 'timing', detect: () => Promise.reject(new Error('broken')) };
    const script = new Script({ detectors: [broken, { class: 'overlay', detect: () => new Promise(() => {}) }] });
    expect(await script.run('act', '#go', { timeout: 1000 })).toMatchObject({ ok: false, message: 'Timeout.' });
    expect(script.faults).toEqual(['timing detector']);
  });
});

describe("a step that is still waiting at the test's last moment", () => {
  test('stays at the gate until the remedy has ended, though its element has come', async () => {
    const work = () => script.show('#go').then(() => sleep(500));
    const script = new Script({ timeout: 2000, detectors: [remedy(work)] });
    expect((await script.run('act', '#go')).ok).toBe(true);
    expect(script.dispatches).toEqual([{ selector: '#go', timeout: 0, at: 2350 }]);
    expect(script.added).toBe(2350);
  });

  test('is dispatched only with its new selector, though the old element has come', async () => {
    const work = () => script.show('#go', '#run').then(() => sleep(500));
    const script = new Script({ timeout: 2000, detectors: [remedy(work, { replacement: { selector: '#run' } })] });
    await script.run('act', '#go');
    expect(selectorsOf(script)).toEqual(['#run']);
  });

  test('is handed over when it is refused, and the test times out when it would have', async () => {
    const script = new Script({ timeout: 2000 });
    expect(await script.run('act', '#go')).toBeUndefined();
    expect([selectorsOf(script), outcomesOf(script), script.added]).toEqual([['#go'], ['no-known-cause'], 0]);
  });

  test('draws no refusal if it passes just then', async () => {
    const script = new Script({ timeout: 2000 });
    void sleep(1900).then(() => script.show('#go'));
    expect([(await script.run('act', '#go')).ok, script.findings]).toEqual([true, []]);
  });
});

describe('an action that was dispatched without us and has failed', () => {
  const failed = { ok: false, type: 'timeout', message: 'It is covered.', mayHaveActed: false };

  test('is sent again as soon as a remedy has worked', async () => {
    const script = new Script({ detectors: [remedy(() => script.show('#go'))] });
    expect((await script.run('act', '#go', { failed })).ok).toBe(true);
    expect([script.dispatches, outcomesOf(script)]).toEqual([[{ selector: '#go', timeout: 0, at: 0 }], ['healed']]);
  });

  test('keeps its failure if nothing helps, and no detector may give it another element', async () => {
    const detect = vi.fn(async () => undefined);
    const script = new Script({ detectors: [{ class: 'locator-drift', detect }] });
    expect(await script.run('act', '#go', { failed })).toBe(failed);
    expect([script.dispatches, detect.mock.calls.map(([{ canRetarget }]) => canRetarget)]).toEqual([[], [false]]);
  });
});
