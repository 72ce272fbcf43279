import type { WebElement } from 'selenium-webdriver';
import type { Look } from '../../driver/look.js';
import type { Handling } from '../../engine/handlings.js';
import { runStep } from '../../engine/run-step.js';
import type { CallSite, Outcome, Step, StepContext, StepListener } from '../../engine/step.js';
import type { RecordKey } from '../../events/memory-entry.js';
import type { Purpose } from '../../match/question.js';
import { isScriptable, type WireLocator } from '../../selector/selenium/by.js';
import { type ByPart, lastSearchOf, marked, searchIn, splitParts } from '../../selector/selenium/parts.js';
import type { Reply } from '../driver/page-script.js';
import { type Found, noteFound, type Usage } from './found.js';
import { passed, UNQUEUED } from './outcome.js';
import type { Polling } from './polling.js';
import { expectedHandling, purposeOf } from './purpose.js';
import type { Scene } from './scene.js';

const ALL = 1e9; // More elements than any page has.

/** A `findElement`, a `findElements`, or a wait for either. */
export interface SearchCall {
  /** Such as `findElement` or `until.elementLocated`. */
  action: string;
  part: ByPart;
  /** The same, as the test wrote it. */
  written: WireLocator;
  /** What it searches in, if that is not the document. */
  root: Found | undefined;
  isList: boolean;
  usage: Usage;
  /** Only for a wait; 0 for one with no end. */
  timeout?: number;
  /** The wait in whose condition it is made. */
  polling?: Polling | undefined;
  /** Selenium's own search, with the test's locator or a healed one. It gives a list, and ends once it is not wanted. */
  send(healed: ByPart | undefined, timeout: number | undefined, isWanted: () => boolean): Promise<Outcome>;
}

const HANDLED: CallSite = { handled: true, retried: false, timeoutIsRequired: false };

/** One search of the test's, as a step of the engine. */
export class Search {
  private readonly selector: string;
  private glimpse: Reply | undefined;
  private key!: RecordKey;
  private dispatches = 0;
  private latest: Promise<Outcome> | undefined;
  private isDone = false;
  /** The search that gave the result. */
  private used: ByPart;
  private expected: Handling | undefined;
  private purpose: Purpose | undefined;
  private site: Promise<CallSite> | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly call: SearchCall,
  ) {
    this.selector = searchIn(call.root?.selector, call.part);
    this.used = call.part;
  }

  /** Gives what was found, or throws Selenium's own error. */
  run(): Promise<WebElement[]> {
    const { driver, session, test } = this.scene;
    return driver.during(async () => {
      await session.ready();
      // Rule "own failure". A search changes nothing, so it can be sent again.
      const outcome = await this.asStep().catch((error: unknown) => {
        test.degraded('engine', error);
        return this.perform(this.selector);
      });
      this.dispatches++;
      const { polling, usage } = this.call;
      if (polling && !outcome.ok) polling.cameUpEmpty = true;
      usage.isAbsent = !outcome.ok;
      return this.handOver(outcome.finish() as WebElement[]);
    });
  }

  private async asStep(): Promise<Outcome> {
    const { driver, session, test, running, stack } = this.scene;
    const { part, root, isList, polling, usage } = this.call;
    const addedBefore = session.addedMs;
    driver.hold(root);
    this.glimpse = await driver.glimpse([part], root, isList ? ALL : 1);
    const alert = session.takeAlert();
    if (alert) return { ok: false, type: 'other', message: '', mayHaveActed: true, finish: () => thrown(alert) };
    if (!this.glimpse || this.glimpse.isInvalid) return this.perform(this.selector);

    // All the polls of a wait are one step, which is recorded when it first finds something.
    const polled = polling?.keys.get(this.selector);
    this.key = polled ?? test.records.nextKey(this.selector, driver);
    polling?.keys.set(this.selector, this.key);
    usage.key = this.key;
    usage.follow(driver, this.selector, this.call.timeout !== undefined);
    test.records.handlings.note(this.key, () => usage.handling);
    if (polled && test.seen.has(this.selector)) return this.perform(this.selector);

    const step = this.toStep((await this.isAbsence()) ? 'absence' : 'read');
    // An empty list and a last poll may be as the test wants them, so nothing is done to the page for those.
    const onlyRelocates = this.isPlainList || polling?.isLastTry;
    const detectors = test.detectors
      .filter((next) => !onlyRelocates || next.class === 'locator-drift')
      // A search passes only with its element, so it is never one that has passed on nothing.
      .map(({ warn: _, ...detector }) => detector);
    const context: StepContext = { step, driver, key: this.key, test: { ...test, detectors } };
    step.perform = running.timed(
      context,
      polling || this.call.timeout !== undefined ? 'check' : 'read',
      stack,
      session,
    );
    let hasFinding = false;
    const told = running.listenTo(context, stack, session, this.isPlainList);
    const found: StepListener['found'] = (diagnosis) => {
      hasFinding = true;
      if (polling && diagnosis.outcome === 'healed') polling.hasHealed = true;
      told.found(diagnosis);
    };
    const outcome = await runStep(context, { ...told, found });
    // Recording must not make a test run out of time.
    if (!hasFinding) test.clock.extend(Math.round(session.addedMs - addedBefore));
    return outcome;
  }

  private get isPlainList(): boolean {
    return this.call.isList && this.call.timeout === undefined;
  }

  /** Rule "absence": whether the test may be content with finding nothing, so that only its own earlier heals apply. */
  private async isAbsence(): Promise<boolean> {
    const { heals } = this.scene.test;
    if (this.glimpse?.elements.length) return false;
    if (!this.isPlainList && this.handling === 'absence') return true;
    if (!heals.hasOwn) return false;
    const hint = heals.hintFor(this.selector, this.key);
    return (this.isPlainList && hint?.inTest === true && !hint.element) || (await this.callSite()).handled;
  }

  private get handling(): Handling {
    this.expected ??= expectedHandling(this.call.usage.announced, this.scene.test.records.handlings.recorded(this.key));
    return this.expected;
  }

  private toStep(mode: Step['mode']): Step {
    const { action, isList, timeout = 0 } = this.call;
    const purpose = (): Purpose => {
      const [target] = this.scene.test.records.find(this.key)?.targets ?? [];
      this.purpose ??= purposeOf(this.handling, !isList && target?.visible !== false);
      return this.purpose;
    };
    return {
      ...{ action, mode, timeout, selector: this.selector, list: isList, strict: !isList, takesFirst: !isList },
      // Only a step in trouble asks, since the answer is in the record.
      get purpose(): Purpose {
        return purpose();
      },
      perform: (selector, shorter) => this.perform(selector, shorter),
      findsUnchanged: (fingerprint) =>
        fingerprint.split('+')[0] === (this.glimpse?.result as Look | undefined)?.fingerprint,
      rehearse: (selector) => this.rehearse(selector),
      ticket: UNQUEUED,
      isDone: () => this.isDone,
      callSite: () => this.callSite(),
    };
  }

  private perform(selector: string, timeout?: number): Promise<Outcome> {
    const { part, written, send } = this.call;
    const healed = selector === this.selector ? undefined : lastSearchOf(selector);
    const isKnown = !this.latest && !healed && isScriptable(written) && this.glimpse?.elements.length;
    const dispatch = ++this.dispatches;
    const isWanted = (): boolean => dispatch === this.dispatches;
    this.used = healed ?? part;
    this.latest = isKnown ? Promise.resolve(passed(this.glimpse?.elements)) : send(healed, timeout, isWanted);
    return this.latest.then((outcome) => {
      this.isDone ||= outcome.ok && isWanted();
      return outcome;
    });
  }

  private async rehearse(selector: string): Promise<Outcome> {
    const { root, isList } = this.call;
    const parts = splitParts(selector).slice(root ? splitParts(root.selector).length : 0);
    const { elements = [] } = (await this.scene.driver.glimpse(parts, root, isList ? ALL : 1)) ?? {};
    if (elements.length > 0) return passed(elements);
    // Only `repair` ends a step with this, once the page has settled.
    const finish = (): WebElement[] =>
      this.isPlainList ? [] : thrown(new Error(`${this.call.action} found nothing.`));
    return {
      ok: false,
      type: 'timeout',
      message: 'It found nothing.',
      mayHaveActed: false,
      foundNothing: true,
      finish,
    };
  }

  private callSite(): Promise<CallSite> {
    this.site ??= this.readSite();
    return this.site;
  }

  private async readSite(): Promise<CallSite> {
    const { stack, test } = this.scene;
    const { polling, timeout = 0 } = this.call;
    if (this.isPlainList) {
      const recorded = test.records.handlings.recorded(this.key) ?? 'absence';
      // An empty list is stale only where the green run had items, and only if this run has had none.
      if (recorded === 'absence' || test.seen.has(this.selector) || polling?.isLastTry === false) return HANDLED;
      // In a wait that has timed out, the branch that an empty list took was the wrong one.
      if (!polling && (await stack.decidesBranch())) return HANDLED;
    }
    const sites = polling ? [polling.stack.site(), ...(polling.isLastTry ? [] : [stack.site(true)])] : [stack.site()];
    const all = await Promise.all(sites);
    const handled = all.some((site) => site.handled);
    const retried = !handled && all.some((site) => site.retried);
    return { handled, retried, timeoutIsRequired: timeout > 0 || polling !== undefined };
  }

  private handOver(elements: WebElement[]): WebElement[] {
    const { root, isList, usage } = this.call;
    const [written, found] = [this.selector, searchIn(root?.path, this.used)];
    for (const [index, element] of elements.entries()) {
      const item = (selector: string): string => (isList ? marked(selector, 'item', String(index)) : selector);
      noteFound(element, { selector: item(written), path: item(found), usage, isItem: isList });
    }
    return elements;
  }
}

function thrown(error: Error): never {
  throw error;
}
