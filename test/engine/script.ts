import { vi } from 'vitest';
import { resolveSettings } from '../../src/config/resolve-settings.js';
import { DispatchQueue } from '../../src/engine/dispatch-queue.js';
import { EarlyHeals } from '../../src/engine/early-heals.js';
import { EffectCheck } from '../../src/engine/effect-check.js';
import { Entries } from '../../src/engine/entries.js';
import { KnownHeals } from '../../src/engine/known-heals.js';
import { LeftAlone } from '../../src/engine/left-alone.js';
import { TypedValues } from '../../src/engine/privacy/typed-values.js';
import { Records } from '../../src/engine/records.js';
import { RunHeals } from '../../src/engine/run-heals.js';
import { runStep } from '../../src/engine/run-step.js';
import { SideLocator } from '../../src/engine/side-locator.js';
import { StepLog } from '../../src/engine/step-log.js';
import { TestBaseline } from '../../src/engine/test-baseline.js';
import { Timeline } from '../../src/engine/timeline.js';
import { PLAYWRIGHT } from '../../src/selector/playwright/dialect.js';

// The engine takes hold of the timers as it loads.
vi.hoisted(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const BUTTON = { role: 'button', kind: 'control', name: 'Go', attrs: {}, context: {}, visible: true, enabled: true };

/**
 * A test on a scripted page, with a fake clock. `page` maps each selector that finds something to its elements' refs,
 * and `snapshot` is the rest of the page. `dispatches` and `findings` say what the engine has done.
 */
export class Script {
  page = {};
  status = 200;
  dispatches = [];
  findings = [];
  faults = [];
  /** What has been added to the test's timeout. */
  added = 0;
  #began = performance.now();
  #queue = new DispatchQueue();

  constructor({
    detectors = [],
    options,
    timeout = 30_000,
    snapshot,
    remembered,
    advisor,
    hasBreakerOpen,
    shared = [],
  } = {}) {
    const { settings } = resolveSettings({ pictures: 'off', ...options }, import.meta.dirname, {});
    const typed = new TypedValues(PLAYWRIGHT);
    const matchSettings = { testIdAttributes: [], healsRewording: false };
    const body = JSON.stringify({ capture: snapshot?.capture, waitedMs: 0, noise: [] });
    const memoryReader = {
      fingerprintOf: () => undefined,
      recordsOf: (key) => (snapshot?.capture ? [{ ...key, print: 'green', body, order: 1 }] : []),
      recordsShaped: () => [],
      recordAt: () => undefined,
      skeletonOf: () => undefined,
      baselineOf: () => undefined,
      healOf: () => remembered,
      decisions: () => [],
      successRateOf: () => undefined,
    };
    const owner = { project: '', test: 'test' };
    const heals = new KnownHeals(memoryReader, new RunHeals({ add: () => {}, read: () => shared }), typed, PLAYWRIGHT);
    const timeline = new Timeline();
    this.test = {
      ...{ settings, matchSettings, detectors, memoryReader, typed },
      records: new Records(memoryReader, typed, matchSettings, owner),
      timeline,
      steps: new StepLog(timeline, (text) => text),
      baseline: new TestBaseline(timeline, memoryReader, typed, heals, owner),
      effects: new EffectCheck(),
      closedLayers: new Set(),
      heals,
      earlyHeals: new EarlyHeals(),
      entries: new Entries(),
      leftAlone: new LeftAlone(),
      breaker: { allows: () => !hasBreakerOpen, note: () => {} },
      clock: { left: () => timeout + this.added - this.now(), extend: (ms) => (this.added += ms) },
      seen: new Set(),
      mayHeal: () => settings.maxHeals > 0,
      mayTakeScreenshot: () => false,
      advisor: async () => advisor,
      degraded: (part) => this.faults.push(part),
    };
    this.driver = this.#driverFor(snapshot?.snapshot);
  }

  now = () => performance.now() - this.#began;

  async show(...selectors) {
    for (const selector of selectors) this.page[selector] = [1];
  }

  /** Starts a step. `more` replaces parts of it, and gives its `handled` and `timeoutIsRequired`. */
  start(
    mode,
    selector,
    { timeout = 0, handled = false, timeoutIsRequired = false, failure, run, failed, ...more } = {},
  ) {
    const ticket = this.#queue.join();
    const step = {
      ...{ mode, selector, timeout, ticket, list: false, strict: true },
      action: mode === 'act' ? 'click' : 'to.be.visible',
      purpose: { need: mode === 'act' ? 'click' : 'any', visible: true, asserts: mode !== 'act', readsText: false },
      perform: (used, given = timeout) => ticket.dispatch(() => this.#perform(mode, used, given, failure)),
      rehearse: async (used) => ({ ok: used in this.page }),
      isDone: () => false,
      callSite: async () => ({ handled, timeoutIsRequired }),
      ...more,
    };
    const context = {
      step,
      driver: this.driver,
      test: this.test,
      key: this.test.records.nextKey(selector, this.driver),
    };
    const listener = { worked: () => {}, found: (diagnosis) => this.findings.push(diagnosis) };
    if (run === 'drag target') return new SideLocator(context, listener).resolve();
    return runStep(context, listener, { failed }).finally(ticket.release);
  }

  /** Lets time pass until a step has ended, or for a minute. */
  async finish(running) {
    let result;
    void running.then((value) => (result = value));
    for (let ms = 0; result === undefined && ms < 60_000; ms += 10) await vi.advanceTimersByTimeAsync(10);
    return result;
  }

  run = (...step) => this.finish(this.start(...step));

  /** As a framework would: it waits for the element, or for an absence, until its timeout. */
  async #perform(mode, selector, timeout, failure) {
    const began = this.now();
    this.dispatches.push({ selector, timeout, at: began });
    while (selector in this.page === (mode === 'absence') || failure) {
      if (timeout > 0 && this.now() - began >= timeout)
        return { ok: false, type: 'timeout', message: 'Timeout.', mayHaveActed: false, ...failure };
      await sleep(10);
    }
    return { ok: true };
  }

  #driverFor(survey) {
    const refsOf = (selector) => this.page[selector] ?? [];
    const describe = async (selector) => (selector in this.page ? { ancestors: [], elements: [BUTTON] } : undefined);
    return {
      dialect: PLAYWRIGHT,
      snapshot: async () => survey,
      resolve: async (selectors) => selectors.map(refsOf),
      look: async (selector) => ({
        count: refsOf(selector).length,
        visible: selector in this.page,
        fingerprint: 'now',
      }),
      count: async (selector) => refsOf(selector.replace(' >> visible=true', '')).length,
      waitFor: async (selector) => selector in this.page || sleep(10).then(() => false),
      location: () => ({ page: '/', documents: 1 }),
      shortcuts: { describe, confirm: async (_, { fingerprint }) => fingerprint === 'now' },
      mutations: { status: async () => ({ cursor: { document: 1, change: 0 }, changes: [], indicators: [] }) },
      network: { activity: () => ({ status: this.status, pending: [], failed: [] }) },
      isClosed: () => false,
    };
  }
}
