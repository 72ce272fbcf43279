import type { Capabilities, Effects, Layer, Layers, Scrolling, Status } from '../../driver/capabilities.js';
import type { FramePath, Gesture, PageLocation, Ref, Target } from '../../driver/driver.js';
import type { Look, LookRequest } from '../../driver/look.js';
import type { Outline } from '../../driver/outline.js';
import { Recorder } from '../../driver/recorder.js';
import { CHECK_MS, pause, today } from '../../engine/pause.js';
import type { TestContext } from '../../engine/step.js';
import { nameOfAction } from '../../engine/timeline.js';
import type { RecordKey } from '../../events/memory-entry.js';
import { NATIVE_ADDRESS } from '../../native/address.js';
import { layerOf } from '../../native/layer-of.js';
import { Outliner } from '../../native/outliner.js';
import type { Screen } from '../../native/screen.js';
import { hash } from '../../portable/text.js';
import type { Dialect } from '../../selector/locator.js';
import { WDIO } from '../../selector/wdio/dialect.js';
import { WDIO_SYNTAX } from '../../selector/wdio/written.js';
import type { Snapshot } from '../../snapshot/snapshot.js';
import { holds, type TreeElement } from '../../snapshot/tree.js';
import type { Held } from '../../webdriver/driver/held.js';
import type { DriverHost } from '../../webdriver/driver/step-driver.js';
import type { QuickLook } from '../../webdriver/steps/search.js';
import type { Browser, Element } from '../api.js';
import { PageSource } from './page-source.js';
import { readLocator } from './read-locator.js';
import { sendQuietly } from './send-quietly.js';
import { Swiper } from './swiper.js';
import { tap } from './touch.js';
import type { WdioDriver } from './wdio-driver.js';

const RENEWAL_DAYS = 7; // A test's records and effects are read anew once they are this old.

/**
 * The engine's view of a native app, for one test. A page source takes long to read, so a green run reads one only for
 * what is not recorded yet. Once the test has needed that for an action, or has had a heal, it is watched to its end.
 */
export class NativeDriver implements WdioDriver {
  readonly dialect: Dialect = WDIO;
  readonly seesOnlyVisible = false;
  readonly lacksBidi = false;
  readonly scrolling: Scrolling;
  readonly mutations: Capabilities['mutations'] = { status: () => this.ask(statusOf) };
  readonly layers: Layers = {
    over: (target) => this.ask((screen) => this.layerOver(screen, target)),
    alone: () => this.ask((screen) => layerOf(screen, ({ ref }) => this.used.has(ref))),
  };
  readonly effects: Effects = {
    seesRequests: () => false,
    isWatching: () => this.isWatching,
    read: async (what, { isWhole }) => void (this.isWatching && (await this.outline(what, isWhole))),
    take: () => this.outlines.splice(0),
  };
  private readonly source: PageSource;
  private readonly recorder = new Recorder(0);
  private readonly outliner = new Outliner();
  private readonly outlines: Outline[] = [];
  /** The path of each element that the test holds, by its selector. */
  private readonly paths = new Map<string, string>();
  private readonly used = new Set<Ref>();
  /** The selector of the step that has just passed, if it needs no record. */
  private trusted: string | undefined;
  private isWatching: boolean;

  constructor(
    private readonly browser: Browser,
    private readonly test: TestContext,
    private readonly host: DriverHost,
  ) {
    this.source = new PageSource(browser);
    this.scrolling = new Swiper(browser, this.source);
    const isOld = test.baseline.effects.some(({ watchedOn = today() }) => today() - watchedOn >= RENEWAL_DAYS);
    this.isWatching = test.trial !== undefined || (isOld && this.mayRecord);
  }

  get addedMs(): number {
    return this.source.spentMs;
  }

  during<Result>(step: () => Promise<Result>): Promise<Result> {
    return step();
  }

  hold({ selector, path }: Held<Element>): void {
    this.paths.set(selector, path);
  }

  async quickLook(_: string, found: Element | undefined): Promise<QuickLook> {
    this.source.forget();
    this.trusted = undefined;
    return { hasMatch: found?.elementId !== undefined, isAsRecorded: () => false };
  }

  /** The engine gives a look little time, so the source for it is read beforehand. */
  async afterSearch(selector: string, key: RecordKey | undefined, found: Element | undefined): Promise<void> {
    this.source.forget();
    const recorded = key && this.test.records.fingerprintOf(key);
    const needsRecord = this.mayRecord && (recorded === '' || (recorded !== undefined && this.isWatching));
    if (found?.elementId && !(needsRecord && (await this.isAsSeen(selector, found)))) this.trusted = selector;
  }

  /** The selector was run on the source, and the device may read it otherwise. */
  async isAsSeen(selector: string, { elementId }: Element): Promise<boolean> {
    const [seen] = (await this.ask((screen) => this.find(screen, selector))) ?? [];
    const rect = (await sendQuietly(this.browser, 'getElementRect', elementId).catch(() => ({}))) as object;
    return seen?.box.join() === ['x', 'y', 'width', 'height'].map((side) => Reflect.get(rect, side)).join();
  }

  beforeAction(action: string, key: RecordKey): void {
    const { effects, baseline } = this.test;
    const name = nameOfAction({ step: { action, mode: 'act' }, key });
    this.isWatching ||= effects.hasHeals || (this.mayRecord && !baseline.effects.some((it) => it.name === name));
  }

  afterAction(): void {
    this.source.forget();
  }

  snapshot(): Promise<Snapshot | undefined> {
    return this.ask(({ snapshot }) => snapshot);
  }

  async resolve(selectors: string[]): Promise<(Ref[] | undefined)[]> {
    const found = selectors.map((selector) => this.ask((screen) => this.find(screen, selector)));
    return (await Promise.all(found)).map((elements) => elements?.map(({ ref }) => ref));
  }

  async look(selector: string, request: LookRequest = {}): Promise<Look | undefined> {
    const { unless } = request;
    if (unless !== undefined && selector === this.trusted) return { count: 1, visible: true, fingerprint: unless };
    return this.ask(async (screen) => this.recorder.look(screen.tree, await this.find(screen, selector), request));
  }

  async count(selector: string): Promise<number | undefined> {
    return (await this.resolve([selector]))[0]?.length;
  }

  async waitFor(selector: string, state: 'attached' | 'visible'): Promise<boolean> {
    await pause(CHECK_MS);
    const look = await this.look(selector);
    return state === 'visible' ? look?.visible === true : Boolean(look?.count);
  }

  async act(_: FramePath, ref: Ref, { type }: Gesture): Promise<void> {
    if (type !== 'click') throw new Error('only a tap can be made on a native screen');
    this.source.forget();
    const element = (await this.source.read()).tree.elementOf(ref);
    if (!element || this.isClosed()) throw new Error('the element is no longer on the screen');
    await tap(this.browser, element.box);
    this.source.forget();
  }

  selectorFor(locator: string): Promise<string> {
    return readLocator(locator, true);
  }

  location(): PageLocation {
    return { page: NATIVE_ADDRESS, documents: 0 };
  }

  isClosed(): boolean {
    return this.host.hasEnded();
  }

  private get mayRecord(): boolean {
    return this.test.settings.memory !== 'read-only';
  }

  private async ask<Answer>(question: (screen: Screen) => Answer): Promise<Awaited<Answer> | undefined> {
    // A hybrid app may have gone on to a web view.
    if (this.isClosed() || !this.browser.isNativeContext) return undefined;
    const screen = await this.source.read().catch((error: unknown) => void this.host.onBroken(error));
    return screen && (await question(screen));
  }

  private find(screen: Screen, selector: string): Promise<TreeElement[]> {
    const parts = WDIO_SYNTAX.split(selector);
    const [held, rest] = WDIO_SYNTAX.splitAtHeld(parts);
    const path = this.paths.get(held);
    return screen.find(path ? [...WDIO_SYNTAX.split(path), ...rest] : parts);
  }

  private async layerOver(screen: Screen, target: Target): Promise<Layer | undefined> {
    const { modal } = screen.tree;
    const [element] =
      typeof target === 'string' ? await this.find(screen, target) : [screen.tree.elementOf(target.ref)];
    return modal && element && !holds(modal, element) ? layerOf(screen, ({ ref }) => this.used.has(ref)) : undefined;
  }

  private outline(what: string | FramePath, isWhole: boolean): Promise<void> {
    return this.ask(async (screen) => {
      const [target] = typeof what === 'string' ? await this.find(screen, what) : [];
      if (target) this.used.add(target.ref);
      this.outlines.push(this.outliner.outline(screen, target, isWhole));
    });
  }
}

function statusOf(screen: Screen): Status {
  const spinners = screen.shown.filter((element) => screen.widgetOf(element).isBusy);
  return {
    cursor: { document: 0, change: 0 },
    changes: [hash(screen.shown.map(({ tag, attrs }) => tag + (attrs.id ?? '')).join())],
    isLoading: false,
    indicators: spinners.map(() => ({ text: '', kind: 'spinner' })),
  };
}
